"""The links that may occur again."""

from graphchorus.common.arrays import Arrays
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, Method


class KnownLinks(Method):
    """Every edge, as a pair to score."""

    rule = "propose_candidates"
    seeded = False

    def fit(self, graph: Graph, context: Context) -> Arrays:
        return {"pairs": source_first(graph, graph.edges)}
