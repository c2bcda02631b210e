"""The links that may occur again."""

from collections.abc import Sequence

from graphchorus.common.arrays import Arrays, Pairs
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import of_relations, triples_of
from graphchorus.methods.base import Context, Method


class KnownLinks(Method):
    """Every edge, as a pair to score; or every triple."""

    rule = "propose_candidates"
    seeded = False

    relations: tuple[int, ...] | None = None
    """Where the links are triples, their relations; all if it is empty."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        return {"pairs": known_links(graph, self.relations)}


def known_links(graph: Graph, relations: Sequence[int] | None) -> Pairs:
    if relations is None:
        return source_first(graph, graph.edges)
    triples = triples_of(graph)
    return source_first(graph, triples[of_relations(triples, relations)])
