"""What the scorers share that need the times of the links."""

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import LinkScorer


class TimedScorer(LinkScorer):
    uses = frozenset({"direction", "times"})

    def obstacle(self, stats: GraphStats) -> str | None:
        return None if stats.timed else "only forecasts, which needs a column `time` and its split"

    def score_at(self, graph: Graph, model: Arrays, pairs: Pairs, times: Floats) -> Floats | None:
        """Each pair's score from the events strictly before its time, in one pass.

        Without this, it is asked once for each time, on the graph as it then was.
        """
        return None
