"""From a method's recipe to its jobs."""

from dataclasses import dataclass, replace
from typing import Any

from graphchorus.data.facts import Facts
from graphchorus.methods.base import LinkScorer, Step
from graphchorus.methods.recipes import Recipe
from graphchorus.study.jobs import Artifact, Job

RESULT = "result.npz"


@dataclass(frozen=True)
class Problem:
    """All that methods are given in one view of one split. No held-out truth is among it."""

    subject: str
    facts: Facts
    seed: int
    network: Artifact
    labels: Artifact | None = None

    def fit(self, recipe: Recipe) -> Job:
        step = recipe.step
        return self._job(step.rule, "run_step", recipe, {}, gpu=step.gpu)

    def score(self, recipe: Recipe, pairs: Artifact) -> Job:
        assert isinstance(recipe.step, LinkScorer)
        model = {"model": self.fit(recipe) / RESULT} if recipe.step.learns() else {}
        return self._job("score_pairs", "score_pairs", recipe, {"pairs": pairs, **model}, gpu=False)

    def _job(
        self, rule: str, stage: str, recipe: Recipe, inputs: dict[str, Artifact], gpu: bool
    ) -> Job:
        step = recipe.step
        problem = replace(self, network=self.fit(recipe.on) / RESULT) if recipe.on else self
        inputs = inputs | {"network": problem.network}
        if self.labels and "labels" in step.uses:
            inputs["labels"] = self.labels
        for name, part in recipe.inputs.items():
            inputs[f"need/{name}"] = problem.fit(part) / RESULT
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
