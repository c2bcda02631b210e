"""Sums over the neighbours that two nodes share."""

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, LinkScorer

LOOKUPS_AT_ONCE = 2**16


class SharedNeighbours(LinkScorer):
    """s(u, v) = Σ weight(deg z) over the neighbours z of both."""

    seeded = False

    def weights(self, degrees: Ints) -> Floats:
        return np.ones(len(degrees))

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return sum_over_shared(graph, pairs, self.weights(graph.degrees))


def sum_over_shared(graph: Graph, pairs: Pairs, values: Floats) -> Floats:
    """Σ values[z] over z ∈ N(u) ∩ N(v), for each pair (u, v).

    The smaller neighbourhood is looked up in the larger, so a hub costs only beside another.
    """
    a, n, degrees = graph.adjacency, graph.n_nodes, graph.degrees
    few, many = np.where(degrees[pairs[:, :1]] > degrees[pairs[:, 1:]], pairs[:, ::-1], pairs).T
    codes = np.repeat(np.arange(n) * n, degrees) + a.indices
    asked = np.flatnonzero(degrees[few])
    asked = asked[np.argsort(many[asked])]
    batch_numbers = degrees[few[asked]].cumsum() // LOOKUPS_AT_ONCE
    sums = np.zeros(len(pairs))
    for batch in filter(len, np.split(asked, np.flatnonzero(np.diff(batch_numbers)) + 1)):
        rows = a[few[batch]].tocoo()
        wanted = many[batch][rows.row] * n + rows.col
        linked = codes[a.indptr[many[batch[0]]] : a.indptr[many[batch[-1]] + 1]]
        shared = linked.take(np.searchsorted(linked, wanted), mode="clip") == wanted
        sums[batch] = np.bincount(rows.row[shared], values[rows.col[shared]], len(batch))
    # Rounding keeps equal sums tied, whatever the order of their terms.
    return sums.astype(np.float32)
