"""What a ranker of triples learns from: the candidates of queries whose answers were hidden."""

from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np

from graphchorus.common.arrays import Bools, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import (
    AnswerIndex,
    all_answers,
    are_among,
    find_twins,
    queries_of,
    triples_of,
    twin_groups,
)
from graphchorus.methods.answering import blocks
from graphchorus.methods.ranker.listwise import Lists
from graphchorus.methods.ranker.retrieval import Retrieval, Retrieved

FOLDS = 10
SURE_RANKS = 4
"""Every candidate that a retriever ranks this high is an example. Others are, the rarer the lower."""


def draw_triple_folds(
    graph: Graph, max_links: int, spared: Pairs, relations: Sequence[int], rng: np.random.Generator
) -> Iterator[Pairs]:
    """The triples to hide in each, of these relations or of all. None is of the `spared`.

    Half of them take their twins along. If all did, the ranker would learn that a triple with a
    known twin is false; if none did, it would learn little else about those relations.
    """
    triples = triples_of(graph)
    count, groups = len(triples), twin_groups(graph, triples, find_twins(graph))
    units = np.where(rng.random(count)[groups] < 0.5, groups, count + np.arange(count))
    free = ~are_among(graph, triples, spared)
    wanted = free & np.isin(triples[:, 2], relations) if relations else free
    size = max(min(ceil(wanted.sum() / FOLDS), max_links), 1)
    order = rng.permutation(2 * count)[units]
    starts = np.unique(np.sort(order[wanted])[::size])
    chosen = free & np.isin(units, units[wanted])
    folds = np.searchsorted(starts, order, "right") - 1
    for fold in range(min(round(max_links / size), len(starts))):
        yield triples[chosen & (folds == fold)]


def hidden_answers(
    retrieval: Retrieval, links: Pairs
) -> Iterator[tuple[Pairs, Retrieved, Bools]]:
    """Blocks of the queries that these triples answer, their candidates, and which are answers."""
    graph = retrieval.graph
    index = AnswerIndex(graph, answers := all_answers(graph, links))
    for queries in blocks(graph, queries_of(graph, answers)[0]):
        found, hidden = retrieval.of(queries), np.zeros((len(queries), graph.n_nodes), bool)
        hidden[index.cells(queries)] = True
        yield queries, found, hidden[found.rows, found.nodes]


def sampled_lists(found: Retrieved, linked: Bools, used: Bools, rng: np.random.Generator) -> Lists:
    """Of the `used` candidates, in the lists that have an answer among them."""
    rates = np.where(linked, 1, np.minimum(SURE_RANKS / (found.ranks + 1), 1))
    kept = used & (rng.random(len(rates)) < rates) & np.isin(found.rows, found.rows[linked & used])
    x = np.hstack([own[kept] for own in found.columns])
    return Lists(x, found.rows[kept], linked[kept], -np.log(rates[kept], dtype=np.float32))


def joined(parts: Sequence[Lists]) -> Lists:
    """With the lists numbered through."""
    firsts: list[Ints] = [np.diff(own.owners, prepend=-1) != 0 for own in parts]
    lists = Lists._make(map(np.concatenate, zip(*parts, strict=True)))
    return lists._replace(owners=np.concatenate(firsts).cumsum() - 1)
