"""The links that may occur again."""

from collections.abc import Sequence

import numpy as np

from graphchorus.common.arrays import Arrays, Pairs
from graphchorus.common.seeding import scrambled
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.size import is_large
from graphchorus.graph.triples import of_relations, triples_of
from graphchorus.methods.base import Context, Method

MOST_REPEATS = 1_000_000


class KnownLinks(Method):
    """Every edge, as a pair to score; or every triple.

    A large forecast takes only those whose decayed weights are the greatest.
    """

    rule = "propose_candidates"
    seeded = False

    relations: tuple[int, ...] | None = None
    """Where the links are triples, their relations; all if it is empty."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        return {"pairs": known_links(graph, self.relations)}


def known_links(graph: Graph, relations: Sequence[int] | None) -> Pairs:
    if relations is None:
        edges = graph.edges
        if graph.forecasts and is_large(graph) and len(edges) > MOST_REPEATS:
            floor = np.partition(graph.weights, -MOST_REPEATS)[-MOST_REPEATS]
            heavy = np.flatnonzero(graph.weights >= floor)
            order = np.lexsort([scrambled(graph.encode(edges[heavy])), -graph.weights[heavy]])
            edges = edges[np.sort(heavy[order[:MOST_REPEATS]])]
        return source_first(graph, edges)
    triples = triples_of(graph)
    return source_first(graph, triples[of_relations(triples, relations)])
