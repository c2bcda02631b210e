"""The fixed sample of pairs that puts different methods' scores on one scale."""

from graphchorus.common.arrays import Arrays
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Method
from graphchorus.methods.costs import Cost

SIZE = 4000


class ReferencePairs(Method):
    """Uniform non-edges of the visible graph, drawn blindly."""

    rule = "draw_training_pairs"

    def cost(self, stats: GraphStats) -> Cost:
        return Cost.for_passes(stats)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        return {"pairs": sample_non_edges(graph, SIZE, context.rng)}
