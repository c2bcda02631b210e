"""How many labels a head learns from, and what its cost assumes of the vectors."""

from dataclasses import replace

import numpy as np

from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import Labelled
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.costs import Cost, table_mb

DIMENSIONS = 256
"""Between one embedder's 128 and the 384 of a concatenation."""
ENOUGH_LABELS = 2000
"""Of one class, for a linear model on a large graph."""


def fitted_rows(graph: Graph, train: Labelled, rng: np.random.Generator) -> Labelled:
    """All training labels, or on a large graph a sample with about enough of the rarest class."""
    if not is_large(graph):
        return train
    sizes = train.membership.sum(axis=0)
    kept = rng.random(len(train)) * sizes[sizes > 0].min(initial=len(train)) < ENOUGH_LABELS
    return replace(train, nodes=train.nodes[kept], membership=train.membership[kept])


def vectors_mb(rows: float) -> float:
    """The size of so many vectors in float64."""
    return table_mb(rows, DIMENSIONS, itemsize=8)


def scoring_by_vectors(stats: GraphStats, pairs: int) -> Cost:
    seconds = (stats.nodes + pairs) / 2e6
    return Cost.for_pairs(stats, pairs).plus(3 * vectors_mb(stats.nodes), seconds)


def regression(stats: GraphStats, rows: int, known: float, classes: int) -> Cost:
    """Three fits to the `known` rows, each of which then scores all the `rows`."""
    if is_large(stats) and rows == stats.nodes:
        known = known if stats.sought_nodes or classes == 1 else min(known, ENOUGH_LABELS * classes)
        mem_mb = table_mb(rows, DIMENSIONS // 2 + 16 * classes) + 2 * vectors_mb(known)
        return Cost(400 + mem_mb, 1 + rows / 4e5 + known * (6 + classes) * 1e-5)
    fits = known * (10 + classes) * (3 if stats.multi_label else 1) * 4e-6
    return Cost.for_size(stats).plus(3 * vectors_mb(rows) + rows * classes / 30_000, 0.1 + fits)
