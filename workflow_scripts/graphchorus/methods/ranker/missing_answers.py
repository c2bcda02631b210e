"""How many answers a query misses, which puts the lists of different queries on one scale."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.graph.triples import all_answers
from graphchorus.methods.answering import affordable, blocks
from graphchorus.methods.boosting import fit_trees, raw_scores
from graphchorus.methods.ranker.retrieval import Retrieval, Retrieved

OTHERS, CONSIDERED = 6000, 200_000
"""The queries without a hidden answer to learn from, and how many they are picked among."""
BOOSTING = {"learning_rate": 0.2, "num_leaves": 16, "max_bin": 63, "lambda_l2": 5}
TREES = 60


class Counts(NamedTuple):
    """Of the queries that have candidates."""

    x: Floats
    hidden: Floats
    weights: Floats
    """How many queries each stands for."""

    @classmethod
    def of(cls, found: Retrieved, linked: Bools, weights: Floats) -> Self:
        asked = np.unique(found.rows)
        hidden = np.bincount(found.rows, linked)[asked].astype(float)
        return cls(_highest(np.hstack(found.columns), found.rows), hidden, weights[asked])


def other_queries(
    retrieval: Retrieval,
    links: Pairs,
    relations: Sequence[int],
    folds: int,
    rng: np.random.Generator,
) -> Iterator[Counts]:
    """A sample of those that none of these triples answers, with more of the plausible ones."""
    graph = retrieval.graph
    queries, chances, share = retrieval.relations.open_queries(relations, CONSIDERED, rng)
    code = np.array([1, graph.n_nodes])
    empty = ~np.isin(queries @ code, all_answers(graph, links)[:, :2] @ code)
    rates = empty * (chances + 0.02)
    rates = np.minimum(rates * affordable(OTHERS, graph.n_nodes) / folds / (rates.sum() or 1), 1)
    drawn = np.flatnonzero(rng.random(len(rates)) < rates)
    for rows in blocks(graph, drawn):
        found = retrieval.of(queries[rows])
        yield Counts.of(found, np.zeros(len(found.rows), bool), 1 / (rates[rows] * share))


def fit_missing(parts: Sequence[Counts], rng: np.random.Generator) -> Arrays:
    """Poisson regression on the highest value of each feature among a query's candidates."""
    x, hidden, weights = map(np.concatenate, zip(*parts, strict=True))
    start = np.log((hidden @ weights + 0.5) / weights.sum())

    def objective(scores: Floats, _: object) -> tuple[Floats, Floats]:
        means = np.exp(scores + start)
        # The greater curvature keeps a step under 1, however far off the mean is.
        return weights * (means - hidden), weights * np.maximum(means, hidden)

    settings = {**BOOSTING, "objective": objective, "feature_pre_filter": False}
    return {**fit_trees(settings, TREES, rng, (x, hidden)), "start": np.array(start)}


def log_missing(model: Arrays, x: Floats, rows: Ints) -> Floats:
    """For each candidate, that of its query."""
    places = np.unique(rows, return_inverse=True)[1]
    return np.asarray(model["start"] + raw_scores(model, _highest(x, rows)))[places]


def _highest(x: Floats, rows: Ints) -> Floats:
    return np.maximum.reduceat(x, np.flatnonzero(np.diff(rows, prepend=-1)))
