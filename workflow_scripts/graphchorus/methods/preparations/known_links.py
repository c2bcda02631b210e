"""The links that may occur again."""

from collections.abc import Sequence

import numpy as np

from graphchorus.common.arrays import Arrays, Pairs
from graphchorus.common.seeding import scrambled
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.graph.triples import of_relations, triples_of
from graphchorus.methods.base import Context, Method
from graphchorus.methods.costs import Cost

MOST_REPEATS = 1_000_000


class KnownLinks(Method):
    """Every edge, as a pair to score; or every triple."""

    rule = "propose_candidates"
    seeded = False

    relations: tuple[int, ...] | None = None
    """Where the links are triples, their relations; all if it is empty."""
    heaviest: bool = False
    """Whether it takes only `heaviest_links`."""

    def cost(self, stats: GraphStats) -> Cost:
        return Cost.for_passes(stats)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        return {
            "pairs": heaviest_links(graph) if self.heaviest else known_links(graph, self.relations)
        }


def known_links(graph: Graph, relations: Sequence[int] | None) -> Pairs:
    if relations is None:
        return source_first(graph, graph.edges)
    triples = triples_of(graph)
    return source_first(graph, triples[of_relations(triples, relations)])


def heaviest_links(graph: Graph) -> Pairs:
    """The candidates for a large forecast's repeats, whose weights have decayed."""
    floor = np.sort(graph.weights)[-MOST_REPEATS:].min(initial=np.inf)
    heavy = np.flatnonzero(graph.weights >= floor)
    order = np.lexsort([scrambled(graph.encode(graph.edges[heavy])), -graph.weights[heavy]])
    return source_first(graph, graph.edges[np.sort(heavy[order[:MOST_REPEATS]])])
