"""A synthetic citation network, so that a first study needs no download.

Links and words each say something about a paper's topic, and neither says enough alone.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.random import RandomState

from graphchorus.common.arrays import Floats, Ints
from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.numbered import numbered_graph, one_hot

PAPERS = 1000
TOPIC_SHARES = (0.28, 0.23, 0.19, 0.16, 0.14)

MEAN_CITATIONS = 4
OWN_TOPIC_PREFERENCE = 6
"""How many times likelier a paper is to cite one on its own topic."""
TRIANGLE_CHANCE = 0.6
"""How often a citation goes to a neighbour of a paper already cited."""

WORDS_PER_TOPIC = 60
WORDS_PER_PAPER = 16
TOPICAL_CHANCE = 0.28
"""How often a word comes from the paper's topic, and not from the whole vocabulary."""


def read(files: Sequence[Path]) -> Graph:
    """The graph is generated, always the same, so there are no files."""
    # NumPy keeps this generator's stream fixed between versions, unlike that of `default_rng`.
    random = RandomState(0)
    topics = random.choice(len(TOPIC_SHARES), PAPERS, p=TOPIC_SHARES)
    citations = _cite(topics, random)
    words = _write(topics, random)

    # Early papers become the hubs, which a node's number must not give away.
    paper_of_node = random.permutation(PAPERS)
    return numbered_graph(
        np.arange(PAPERS),
        np.argsort(paper_of_node)[citations],
        features=words[paper_of_node],
        labels=one_hot(topics[paper_of_node]),
    )


def _cite(topics: Ints, random: RandomState) -> Ints:
    """Preferential attachment that closes triangles (Holme and Kim, 2002), biased by topic."""
    linked = np.zeros((PAPERS, PAPERS), bool)
    degrees = np.zeros(PAPERS)
    for paper in range(1, PAPERS):
        preference = np.where(topics[:paper] == topics[paper], OWN_TOPIC_PREFERENCE, 1)
        cited = linked[paper, :paper]
        for _ in range(min(paper, random.geometric(1 / MEAN_CITATIONS))):
            appeal = linked[:paper, :paper][cited].sum(axis=0) * ~cited
            if not appeal.any() or random.random_sample() > TRIANGLE_CHANCE:
                appeal = (degrees[:paper] + 1) * ~cited
            odds = appeal * preference
            earlier = random.choice(paper, p=odds / odds.sum())
            linked[paper, earlier] = linked[earlier, paper] = True
            degrees[[paper, earlier]] += 1
    return np.argwhere(linked)


def _write(topics: Ints, random: RandomState) -> Floats:
    """Papers × words: 1 where the paper uses the word."""
    vocabulary = WORDS_PER_TOPIC * len(TOPIC_SHARES)
    shape = (PAPERS, WORDS_PER_PAPER)
    topical = topics[:, None] * WORDS_PER_TOPIC + random.randint(WORDS_PER_TOPIC, size=shape)
    general = random.randint(vocabulary, size=shape)
    words = np.where(random.random_sample(shape) < TOPICAL_CHANCE, topical, general)
    uses = np.zeros((PAPERS, vocabulary))
    np.put_along_axis(uses, words, 1, axis=1)
    return uses
