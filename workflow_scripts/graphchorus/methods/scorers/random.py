import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, LinkScorer


class Random(LinkScorer):
    """The chance control: every pair gets a uniform random score.

    An evaluation reports the exact expectation of each metric, and not one draw.
    """

    control = True

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        # Scores are a function of the pair, since one draw a row would depend on the batch.
        first, second = context.rng.integers(2**64, size=(2, graph.n_nodes), dtype=np.uint64)
        u, v = graph.decode(graph.encode(pairs)).T
        return np.asarray((first[u] * second[v] >> 11) / 2**53)
