import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.scorers._neighbours import SharedNeighbours


class Jaccard(SharedNeighbours):
    """The Jaccard index (1901): s(u, v) = |N(u) ∩ N(v)| / |N(u) ∪ N(v)|, or 0 without any."""

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        shared = super().score(graph, model, pairs, context)
        either = graph.degrees[pairs].sum(axis=1) - shared
        return np.asarray(shared / either.clip(min=1))
