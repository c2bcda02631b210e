"""Hiding some visible links, for a method that needs validation data where the split has none."""

from graphchorus.common.arrays import Arrays
from graphchorus.graph.cuts import stretches
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, Method


class CarvedNetwork(Method):
    """The visible graph without a random tenth of its edges or, in a forecast, its last horizon."""

    rule = "carve_validation"

    def fit(self, graph: Graph, context: Context) -> Arrays:
        for start, _ in stretches(graph) if graph.forecasts else ():
            return graph.before(start).to_arrays()
        hidden = context.rng.permutation(graph.edges)[: len(graph.edges) // 10]
        return graph.without(hidden).to_arrays()
