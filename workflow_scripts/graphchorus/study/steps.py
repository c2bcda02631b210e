"""From a method's recipe to its jobs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from graphchorus.data.facts import Facts
from graphchorus.data.splits.questions import MAX_QUERIES, RIVALS
from graphchorus.errors import InputError
from graphchorus.methods.base import LinkScorer, Step
from graphchorus.methods.evidence import Validation, View
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.recipes import Recipe
from graphchorus.study.fingerprints import is_absent
from graphchorus.study.jobs import Artifact, Job


@dataclass(frozen=True)
class Problem(View[Artifact]):
    """All that methods are given in one view of one split. No test truth is among it."""

    subject: str
    facts: Facts
    seed: int
    network: Artifact
    labels: Artifact | None = None
    proposer: Candidates = View.proposer
    validation_links: Callable[[str], Validation[Artifact]] | None = None
    """The split's own, for each kind of pairs. Only combiners get them."""
    _jobs: dict[tuple[str, str], Job] = field(default_factory=dict, init=False, repr=False)

    def result(self, recipe: Recipe) -> Artifact:
        if (key := (repr(recipe), "")) not in self._jobs:
            problem = self.on(recipe.on) if recipe.on else self
            needs = problem.inputs_to_run(recipe)
            self._jobs[key] = problem._job(recipe, needs)
        return self._jobs[key] / "result.npz"

    def scores(self, recipe: Recipe, pairs: Artifact) -> Artifact:
        step = recipe.step
        assert isinstance(step, LinkScorer)
        if (key := (repr(recipe), str(pairs))) not in self._jobs:
            inputs = {"pairs": pairs} | ({"model": self.result(recipe)} if step.learns() else {})
            job = self._job(recipe, self.inputs_to_score(recipe, pairs))
            self._jobs[key] = replace(
                job,
                rule="score_pairs",
                stage="score_pairs",
                inputs={**job.inputs, **inputs},
                cost=step.scoring_cost(self.facts, self.expected_count(pairs)),
                gpu=False,
            )
        return self._jobs[key] / "scores.npz"

    def on(self, network: Recipe) -> Self:
        return replace(self, network=self.result(network), validation_links=None)

    def validation(self, kind: str) -> Validation[Artifact]:
        return self.validation_links(kind) if self.validation_links else super().validation(kind)

    def notes(self, recipes: Mapping[str, Recipe], view: str) -> dict[str, Artifact]:
        """Where each method that is fitted at all records its choices and training curves."""
        return {
            f"notes/{view}/{name}": self.result(recipe.method).job / "notes.json"
            for name, recipe in recipes.items()
            if not isinstance(step := recipe.method.step, LinkScorer) or step.learns()
        }

    def expected_count(self, pairs: Artifact) -> int:
        """About how many pairs there will be."""
        held_out = self.facts.edges // 10
        counts = {
            "candidates": self.proposer.count(self.facts),
            "ranking": (1 + RIVALS) * min(held_out, MAX_QUERIES),
        }
        return counts.get(pairs.job.name, 2 * held_out)

    def _job(self, recipe: Recipe, needs: Mapping[str, Artifact]) -> Job:
        step, inputs = recipe.step, {"network": self.network}
        require_libraries(step)
        if self.labels and "labels" in step.uses:
            inputs["labels"] = self.labels
        return Job(
            step.rule,
            "run_step",
            recipe.name,
            f"{recipe.name} on {self.subject}",
            _settings(step, self.seed),
            inputs | {f"need/{name}": need for name, need in needs.items()},
            modules=(type(step).__module__,),
            cost=step.cost(self.facts),
            gpu=step.gpu,
        )


def require_libraries(step: Step) -> None:
    for library, setting in step.optional_libraries().items():
        if is_absent(library):
            raise InputError(
                f"{step.name()}: `{setting}` needs {library}, which is not installed. Remove that "
                f"setting, or install {library}; conda-forge has it where pip finds no wheel."
            )


def _settings(step: Step, seed: int) -> dict[str, Any]:
    return {
        "module": type(step).__module__,
        "parameters": step.model_dump(mode="json"),
        "seed": seed if step.seeded else 0,
    }
