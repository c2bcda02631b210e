"""Drawing the links and non-links that a model of pairs learns from."""

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.methods.base import Context, Method

FEWEST_STOPPING_PAIRS = 5
"""Of each kind. Fewer would stop training by chance, so then none are carved out."""


class TrainingPairs(Method):
    """Visible edges and as many non-edges of the visible graph, whatever their direction.

    The result holds the `pairs`, which of them are `linked`, and which are kept for `stopping`
    early. The non-edges are drawn blindly: a held-out link may be among them.
    """

    rule = "draw_training_pairs"
    for_training = True

    max_links: int = Field(10_000, gt=0)
    """The most edges to draw."""
    stopping_share: float = Field(0.1, ge=0, le=0.5)
    """The share of the edges and of the non-edges that decides when to stop."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        undirected = graph.from_pairs(graph.n_nodes, graph.edges, sides=graph.sides)
        edges = context.rng.permutation(undirected.edges)[: self.max_links]
        if len(edges) < len(undirected.edges):
            context.notes["caps"] = {"max_links": self.max_links}
        non_edges = sample_non_edges(undirected, len(edges), context.rng)
        carved = round(self.stopping_share * len(non_edges))
        if carved < FEWEST_STOPPING_PAIRS:
            carved = 0
        return {
            "pairs": np.concatenate([edges, non_edges]),
            "linked": np.repeat([True, False], [len(edges), len(non_edges)]),
            "stopping": np.concatenate([np.arange(len(p)) < carved for p in (edges, non_edges)]),
        }
