"""Sums over the neighbours that two nodes share."""

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, LinkScorer


class SharedNeighbours(LinkScorer):
    """s(u, v) = Σ weight(deg z) over the neighbours z of both."""

    seeded = False

    def weights(self, degrees: Ints) -> Floats:
        return np.ones(len(degrees))

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        from graphchorus.kernels.shared_neighbours import sum_over_shared

        a, pairs = graph.adjacency, np.ascontiguousarray(pairs, np.int64)
        rows = a.indptr.astype(np.int32, copy=False), a.indices.astype(np.int32, copy=False)
        return sum_over_shared(*rows, pairs, self.weights(graph.degrees).astype(np.float64))
