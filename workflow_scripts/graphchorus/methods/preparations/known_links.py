"""The links that may occur again."""

from graphchorus.common.arrays import Arrays
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import triples_of
from graphchorus.methods.base import Context, Method


class KnownLinks(Method):
    """Every edge, as a pair to score; or every triple."""

    rule = "propose_candidates"
    seeded = False

    triples: bool = False

    def fit(self, graph: Graph, context: Context) -> Arrays:
        return {"pairs": source_first(graph, triples_of(graph) if self.triples else graph.edges)}
