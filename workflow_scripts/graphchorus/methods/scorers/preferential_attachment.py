import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, LinkScorer


class PreferentialAttachment(LinkScorer):
    """The "degree only" control (Barabási and Albert, 1999): s(u, v) = deg u · deg v."""

    seeded = False
    control = True

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return np.asarray(graph.degrees[pairs].prod(axis=1), np.float64)
