"""The steps that call a method: fit it on a graph, and score pairs with the fit."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.graph.heavy_weights import compressed
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Context, LinkCombiner, LinkScorer, Method
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step


class MethodStep(Step):
    method: Method
    seed: int
    graph: Artifact[Graph | Arrays]
    """A graph's structure, or the result of a method that makes one."""
    labels: Artifact[Arrays] | None
    needs: Mapping[str, Artifact[Arrays]]

    def load(self, inputs: Inputs) -> tuple[Graph, Context]:
        """All that the method is given, with a random stream of its own."""
        graph = inputs.load(self.graph)
        context = Context(
            generator(self.seed, self.method.name()),
            {name: inputs.load(need) for name, need in self.needs.items()},
            KnownLabels.from_arrays(inputs.load(self.labels)) if self.labels else None,
            inputs.device,
        )
        visible = graph if isinstance(graph, Graph) else Graph.from_arrays(graph)
        # Only the visible weights decide their compression, so held-out ones leave no trace.
        return compressed(visible) if "weights" in self.method.uses else visible, context

    def finite(self, arrays: Arrays) -> Arrays:
        """Refuse a diverged result, which would otherwise be cached and ranked like any other."""
        for name, array in arrays.items():
            if array.dtype.kind == "f" and not np.isfinite(array).all():
                raise InputError(
                    f"{self.method.name()} diverged: its {name} are not all finite numbers. "
                    "Lower its learning rate, or rescale extreme features."
                )
        return arrays


class FitMethod(MethodStep):
    result = Output[Arrays]("result.npz")
    notes = Output[dict[str, Any]]("notes.json")

    @property
    def stage(self) -> str:
        return self.method.rule

    @property
    def gpu(self) -> bool:
        return self.method.gpu

    def run(self, inputs: Inputs) -> Outputs:
        graph, context = self.load(inputs)
        fitted = self.finite(self.method.fit(graph, context))
        return {self.result: fitted, self.notes: context.notes}


class ScorePairs(MethodStep):
    rule = "score_pairs"
    scores = Output[Arrays]("scores.npz")

    method: LinkScorer
    model: Artifact[Arrays] | None
    pairs: Artifact[Arrays]

    def run(self, inputs: Inputs) -> Outputs:
        graph, context = self.load(inputs)
        model = inputs.load(self.model) if self.model else {}
        pairs = inputs.load(self.pairs)["pairs"]
        scores = self.method.score(graph, model, pairs, context) if len(pairs) else np.empty(0)
        arrays = {"scores": scores}
        if isinstance(self.method, LinkCombiner):
            # A list of predictions shows which members agree with it.
            arrays |= {"members": np.array(context.members("scores")), "weights": model["weights"]}
        return {self.scores: self.finite(arrays)}
