"""Hiding some visible links, for a method that needs validation data where the split has none."""

from graphchorus.common.arrays import Arrays
from graphchorus.graph.cuts import stretches
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import find_twins, triples_of, twin_groups, without_triples
from graphchorus.methods.base import Context, Method


class CarvedNetwork(Method):
    """The visible graph without a random tenth of its edges or, in a forecast, its last horizon."""

    rule = "carve_validation"

    triples: bool = False

    def fit(self, graph: Graph, context: Context) -> Arrays:
        for start, _ in stretches(graph) if graph.forecasts else ():
            return graph.before(start).to_arrays()
        if self.triples:
            groups = twin_groups(graph, triples := triples_of(graph), find_twins(graph))
            tenth = context.rng.permutation(groups.max() + 1) < (groups.max() + 1) // 10
            return without_triples(graph, triples[tenth[groups]]).to_arrays()
        hidden = context.rng.permutation(graph.edges)[: len(graph.edges) // 10]
        return graph.without(hidden).to_arrays()
