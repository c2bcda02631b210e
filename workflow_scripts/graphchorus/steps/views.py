"""From a method's recipe to its jobs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from graphchorus.common.errors import InputError
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import LinkScorer, Method
from graphchorus.methods.evidence import Validation, View
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.registry import MethodSpec
from graphchorus.steps.keys import is_absent
from graphchorus.steps.step import Artifact, Job
from graphchorus.tasks.links.eval_pairs import MAX_QUERIES, NEGATIVES_PER_LINK


@dataclass(frozen=True)
class Problem(View[Artifact]):
    """All that methods are given in one view of one split. No test truth is among it."""

    subject: str
    stats: GraphStats
    seed: int
    graph: Artifact
    labels: Artifact | None = None
    proposer: Candidates = View.proposer
    validation_links: Callable[[str], Validation[Artifact]] | None = None
    """The split's own, for each kind of pairs. Only combiners get them."""
    _jobs: dict[tuple[str, str], Job] = field(default_factory=dict, init=False, repr=False)

    def result(self, spec: MethodSpec) -> Artifact:
        if (key := (repr(spec), "")) not in self._jobs:
            problem = self.on(spec.on) if spec.on else self
            needs = problem.inputs_to_run(spec)
            self._jobs[key] = problem._job(spec, needs)
        return self._jobs[key] / "result.npz"

    def scores(self, spec: MethodSpec, pairs: Artifact) -> Artifact:
        step = spec.step
        assert isinstance(step, LinkScorer)
        if (key := (repr(spec), str(pairs))) not in self._jobs:
            inputs = {"pairs": pairs} | ({"model": self.result(spec)} if step.learns() else {})
            job = self._job(spec, self.inputs_to_score(spec, pairs))
            self._jobs[key] = replace(
                job,
                rule="score_pairs",
                stage="score_pairs",
                inputs={**job.inputs, **inputs},
                cost=step.scoring_cost(self.stats, self.expected_count(pairs)),
                gpu=False,
            )
        return self._jobs[key] / "scores.npz"

    def on(self, graph: MethodSpec) -> Self:
        return replace(self, graph=self.result(graph), validation_links=None)

    def validation(self, kind: str) -> Validation[Artifact]:
        return self.validation_links(kind) if self.validation_links else super().validation(kind)

    def notes(self, specs: Mapping[str, MethodSpec], view: str) -> dict[str, Artifact]:
        """Where each method that is fitted at all records its choices and training curves."""
        return {
            f"notes/{view}/{name}": self.result(spec.method).job / "notes.json"
            for name, spec in specs.items()
            if not isinstance(step := spec.method.step, LinkScorer) or step.learns()
        }

    def expected_count(self, pairs: Artifact) -> int:
        """About how many pairs there will be."""
        held_out = self.stats.edges // 10
        counts = {
            "candidates": self.proposer.count(self.stats),
            "ranking": (1 + NEGATIVES_PER_LINK) * min(held_out, MAX_QUERIES),
        }
        return counts.get(pairs.job.name, 2 * held_out)

    def _job(self, spec: MethodSpec, needs: Mapping[str, Artifact]) -> Job:
        step, inputs = spec.step, {"network": self.graph}
        require_libraries(step)
        if self.labels and "labels" in step.uses:
            inputs["labels"] = self.labels
        return Job(
            step.rule,
            "run_step",
            spec.name,
            f"{spec.name} on {self.subject}",
            _settings(step, self.seed),
            inputs | {f"need/{name}": need for name, need in needs.items()},
            modules=(type(step).__module__,),
            cost=step.cost(self.stats),
            gpu=step.gpu,
        )


def require_libraries(step: Method) -> None:
    for library, setting in step.optional_libraries().items():
        if is_absent(library):
            raise InputError(
                f"{step.name()}: `{setting}` needs {library}, which is not installed. Remove that "
                f"setting, or install {library}; conda-forge has it where pip finds no wheel."
            )


def _settings(step: Method, seed: int) -> dict[str, Any]:
    return {
        "module": type(step).__module__,
        "parameters": step.model_dump(mode="json"),
        "seed": seed if step.seeded else 0,
    }
