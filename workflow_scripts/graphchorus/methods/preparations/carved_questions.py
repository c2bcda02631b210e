"""The pairs to score on a carved graph, with their answers."""

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.graph.triples import triples_of
from graphchorus.methods.base import Context, Method


class CarvedQuestions(Method):
    """The carved graph's candidates or else its hidden links, among as many non-edges.

    Hidden triples come alone.
    """

    rule = "carve_validation"

    triples: bool = False

    def fit(self, graph: Graph, context: Context) -> Arrays:
        if "candidates" in context.inputs:
            pairs = context.inputs["candidates"]["pairs"]
        elif self.triples:
            pairs = triples_of(graph)
            pairs = pairs[~Graph.from_arrays(context.inputs["carved"]).has_edges(pairs)]
        else:
            hidden = graph.without(context.inputs["carved"]["edges"]).edges
            non_edges = sample_non_edges(graph, len(hidden), context.rng)
            pairs = context.rng.permutation(np.concatenate([hidden, non_edges]))
        return {"pairs": pairs, "positives": np.flatnonzero(graph.has_edges(pairs))}
