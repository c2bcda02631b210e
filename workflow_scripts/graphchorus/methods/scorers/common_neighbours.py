import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.scorers._neighbours import sum_over_shared


class CommonNeighbours(LinkScorer):
    """The number of shared neighbours (Newman, 2001): s(u, v) = |N(u) ∩ N(v)|."""

    seeded = False

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return sum_over_shared(graph, pairs, np.ones(graph.n_nodes))
