"""Running steps: one at a time for a job, or a whole recipe in this process."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_limits

from graphchorus.arrays import Arrays, Floats, Pairs
from graphchorus.data.labels import KnownLabels
from graphchorus.data.network import Network
from graphchorus.errors import InputError
from graphchorus.methods.base import Context, LinkScorer, Step
from graphchorus.seeding import generator

if TYPE_CHECKING:
    from graphchorus.methods.recipes import Recipe


def context_for(
    step: Step, seed: int, inputs: Mapping[str, Arrays], labels: KnownLabels | None, device: str
) -> Context:
    """Hand a step its own random stream, and labels only if it declares that it uses them."""
    rng = generator(seed if step.seeded else 0, step.name())
    return Context(rng, inputs, labels if "labels" in step.uses else None, device)


def finite(step: Step, arrays: Arrays) -> Arrays:
    """Refuse a diverged result, which would otherwise be cached and ranked like any other."""
    for name, array in arrays.items():
        if not np.isfinite(array).all():
            raise InputError(
                f"{step.name()} diverged: its {name} are not all finite numbers. "
                "Lower its learning rate, or rescale extreme weights and features."
            )
    return arrays


class Runner:
    """Computes recipes on one network without the workflow, to the same bytes."""

    def __init__(
        self, network: Network, seed: int, labels: KnownLabels | None = None, device: str = "cpu"
    ) -> None:
        self.network, self.seed, self.labels, self.device = network, seed, labels, device
        self._results: dict[str, Arrays] = {}

    def run(self, recipe: Recipe) -> Arrays:
        if (key := repr(recipe)) not in self._results:
            runner = self._runner_for(recipe)
            context = runner._context(recipe)
            with threadpool_limits(1):
                self._results[key] = finite(recipe.step, recipe.step.run(runner.network, context))
        return self._results[key]

    def score(self, recipe: Recipe, pairs: Pairs) -> Floats:
        assert isinstance(recipe.step, LinkScorer)
        model, context = self.run(recipe), self._context(recipe)
        with threadpool_limits(1):
            return recipe.step.score(self.network, model, pairs, context)

    def _runner_for(self, recipe: Recipe) -> Runner:
        if recipe.on is None:
            return self
        network = Network.from_arrays(self.run(recipe.on))
        return Runner(network, self.seed, self.labels, self.device)

    def _context(self, recipe: Recipe) -> Context:
        inputs = {name: self.run(part) for name, part in recipe.inputs.items()}
        return context_for(recipe.step, self.seed, inputs, self.labels, self.device)
