from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.scorers._neighbours import sum_over_shared


class ResourceAllocation(LinkScorer):
    """Resource allocation (Zhou, Lü and Zhang, 2009): s(u, v) = Σ 1 / deg z over shared z."""

    seeded = False

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return sum_over_shared(graph, pairs, 1 / graph.degrees.clip(min=1))
