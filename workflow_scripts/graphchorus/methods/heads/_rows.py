"""Which labels a head learns from."""

from dataclasses import replace

import numpy as np

from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import Labelled
from graphchorus.graph.size import is_large

ENOUGH_LABELS = 2000
"""Of one class, for a linear model on a large graph."""


def fitted_rows(graph: Graph, train: Labelled, rng: np.random.Generator) -> Labelled:
    """All training labels, or on a large graph a sample with about enough of the rarest class."""
    if not is_large(graph):
        return train
    sizes = train.membership.sum(axis=0)
    kept = rng.random(len(train)) * sizes[sizes > 0].min(initial=len(train)) < ENOUGH_LABELS
    return replace(train, nodes=train.nodes[kept], membership=train.membership[kept])
