"""Running a whole recipe in this process."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from threadpoolctl import threadpool_limits

from graphchorus.arrays import Arrays, Floats, Pairs
from graphchorus.data.labels import KnownLabels
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.calling import context_for, finite, network_for
from graphchorus.methods.evidence import View
from graphchorus.methods.recipes import Recipe


class Runner(View[Arrays]):
    """Computes recipes on one network without the workflow, to the same bytes."""

    def __init__(
        self, network: Network, seed: int, labels: KnownLabels | None = None, device: str = "cpu"
    ) -> None:
        self.network, self.seed, self.labels, self.device = network, seed, labels, device
        self._results: dict[str, Arrays] = {}
        self._others: dict[str, Self] = {}

    def run(self, recipe: Recipe) -> Arrays:
        if (key := repr(recipe)) not in self._results:
            runner = self.on(recipe.on) if recipe.on else self
            context = self._context(recipe, runner.inputs_to_run(recipe))
            network = network_for(recipe.step, runner.network)
            with threadpool_limits(1):
                self._results[key] = finite(recipe.step, recipe.step.run(network, context))
        return self._results[key]

    def score(self, recipe: Recipe, pairs: Pairs) -> Floats:
        assert isinstance(recipe.step, LinkScorer)
        model = self.run(recipe)
        if not len(pairs):
            return np.empty(0)
        context = self._context(recipe, self.inputs_to_score(recipe, {"pairs": pairs}))
        with threadpool_limits(1):
            return recipe.step.score(network_for(recipe.step, self.network), model, pairs, context)

    def result(self, recipe: Recipe) -> Arrays:
        return self.run(recipe)

    def scores(self, recipe: Recipe, pairs: Arrays) -> Arrays:
        return {"scores": self.score(recipe, pairs["pairs"])}

    def on(self, network: Recipe) -> Self:
        if (key := repr(network)) not in self._others:
            other = Network.from_arrays(self.run(network))
            self._others[key] = type(self)(other, self.seed, self.labels, self.device)
        return self._others[key]

    def _context(self, recipe: Recipe, inputs: Mapping[str, Arrays]) -> Context:
        return context_for(recipe.step, self.seed, inputs, self.labels, self.device)
