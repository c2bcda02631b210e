import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.cuts import first_times
from graphchorus.graph.ends import Ends
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.scorers._timed import TimedScorer


class EdgeBank(TimedScorer):
    """The control "it happened before" (Poursafaei et al., 2022): s(u, v) = 1 if so, and else 0."""

    seeded = False
    control = True

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return graph.has_edges(pairs).astype(np.float64)

    def score_at(self, graph: Graph, model: Arrays, pairs: Pairs, times: Floats) -> Floats:
        return (first_times(graph, pairs) < times).astype(np.float64)

    def scores_tables(self, stats: GraphStats) -> bool:
        return True

    def score_targets(self, graph: Graph, model: Arrays, sources: Ints, context: Context) -> Floats:
        return np.zeros((len(sources), len(Ends.of(graph).targets)), np.float32)
