import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.activity import activity
from graphchorus.methods.base import Context
from graphchorus.methods.scorers._timed import TimedScorer


class RecentActivity(TimedScorer):
    """The control for forecasts, "link the most active nodes": s(u, v) = a(u) a(v).

    a counts a node's events as a source or as a target, and older ones for less.
    """

    seeded = False
    control = True

    half_life: float = Field(0.05, gt=0)
    """An event counts half once this share of the rows has followed it."""

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        (sent, received), (u, v) = self._activity(graph, context), source_first(graph, pairs).T
        return np.asarray(sent[u] * received[v])

    def scores_tables(self, stats: GraphStats) -> bool:
        return True

    def score_targets(self, graph: Graph, model: Arrays, sources: Ints, context: Context) -> Floats:
        sent, received = self._activity(graph, context)
        return np.outer(sent[sources], received if graph.sides is None else received[graph.sides])

    def _activity(self, graph: Graph, context: Context) -> Floats:
        if "activity" not in context.memory:
            context.memory["activity"] = activity(graph, self.half_life)
        return np.asarray(context.memory["activity"])
