import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, LinkScorer


class Reciprocity(LinkScorer):
    """The control for directed graphs: s(u, v) = 1 if the edge v → u is visible, and else 0."""

    uses = frozenset({"direction"})
    seeded = False
    control = True

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return graph.has_edges(pairs[:, ::-1]).astype(np.float64)
