"""Negative injection: passing the training non-links off as edges."""

from dataclasses import replace

from pydantic import Field

from graphchorus.common.arrays import Arrays
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, Method, Need
from graphchorus.methods.preparations.training_pairs import TrainingPairs


class InjectedNetwork(Method):
    """The visible graph plus the training non-links (Zhang and Chen, 2018).

    An embedding of the visible graph remembers its edges, so a model can read the training labels
    from it and learn nothing about unseen links. Here every training pair is an edge. An injected
    edge takes the weight of a random visible one, so that weights do not give it away either.
    """

    rule = "inject_negatives"
    uses = frozenset({"weights"})

    pairs: TrainingPairs = Field(default_factory=TrainingPairs, exclude=True)
    """The pairs whose non-links are injected."""

    def needs(self) -> dict[str, Need]:
        return {"pairs": Need(self.pairs)}

    def fit(self, graph: Graph, context: Context) -> Arrays:
        training = context.inputs["pairs"]
        injected = graph.including(training["pairs"][~training["linked"]])
        weights, added = injected.weights.copy(), ~graph.has_edges(injected.edges)
        weights[added] = context.rng.choice(graph.weights, added.sum())
        return replace(injected, weights=weights).to_arrays()
