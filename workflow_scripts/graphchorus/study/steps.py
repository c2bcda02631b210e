"""From a method's recipe to its jobs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from graphchorus.data.facts import Facts
from graphchorus.methods.base import LinkScorer, Step
from graphchorus.methods.recipes import Recipe
from graphchorus.study.jobs import Artifact, Job


@dataclass(frozen=True)
class Problem:
    """All that methods are given in one view of one split. No held-out truth is among it."""

    subject: str
    facts: Facts
    seed: int
    network: Artifact
    labels: Artifact | None = None

    def result(self, recipe: Recipe) -> Artifact:
        step = recipe.step
        return self._job(step.rule, "run_step", recipe, {}, gpu=step.gpu) / "result.npz"

    def notes(self, recipes: Mapping[str, Recipe], view: str) -> dict[str, Artifact]:
        """Where each method that is fitted at all records its training curves."""
        return {
            f"notes/{view}/{name}": self.result(recipe.method).job / "notes.json"
            for name, recipe in recipes.items()
            if not isinstance(step := recipe.method.step, LinkScorer) or step.learns()
        }

    def scores(self, recipe: Recipe, pairs: Artifact) -> Artifact:
        assert isinstance(recipe.step, LinkScorer)
        inputs = {"pairs": pairs} | ({"model": self.result(recipe)} if recipe.step.learns() else {})
        return self._job("score_pairs", "score_pairs", recipe, inputs, gpu=False) / "scores.npz"

    def _job(
        self, rule: str, stage: str, recipe: Recipe, inputs: dict[str, Artifact], gpu: bool
    ) -> Job:
        step = recipe.step
        problem = replace(self, network=self.result(recipe.on)) if recipe.on else self
        inputs = inputs | {"network": problem.network}
        if self.labels and "labels" in step.uses:
            inputs["labels"] = self.labels
        for name, part in recipe.inputs.items():
            inputs[f"need/{name}"] = problem.result(part)
        return Job(
            rule,
            stage,
            recipe.name,
            f"{recipe.name} on {self.subject}",
            _settings(step, self.seed),
            inputs,
            modules=(type(step).__module__,),
            cost=step.cost(self.facts),
            gpu=gpu,
        )


def _settings(step: Step, seed: int) -> dict[str, Any]:
    return {
        "module": type(step).__module__,
        "parameters": step.model_dump(mode="json"),
        "seed": seed if step.seeded else 0,
    }
