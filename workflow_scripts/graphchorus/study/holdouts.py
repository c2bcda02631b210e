"""The jobs that hold data out, and the problems that they pose to methods."""

from dataclasses import dataclass, replace
from functools import cached_property

from graphchorus.common.settings import Settings
from graphchorus.methods.costs import Cost
from graphchorus.methods.evidence import Validation
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact, Job
from graphchorus.steps.user_files import detach_files
from graphchorus.steps.views import Problem
from graphchorus.tasks.links.splits import LinkSplit, ListedLinks
from graphchorus.tasks.nodes.splits import NodeSplit


@dataclass(frozen=True)
class LinkHoldout:
    dataset: Dataset
    split: LinkSplit
    seed: int
    where: str = ""
    hidden: bool = True
    """If not, methods see the whole graph, the links that they are asked about included."""

    @cached_property
    def job(self) -> Job:
        return _split_job("split_links", self.dataset, self.split, self.seed, self.where)

    def problem(self, part: str) -> Problem:
        return self._problems[part] if self.hidden else self.whole

    @cached_property
    def _problems(self) -> dict[str, Problem]:
        return {
            part: replace(
                self.whole,
                subject=f"{self.job.subject}, {part} view",
                graph=self.job / f"{part}_network.npz",
            )
            for part in self.split.parts
        }

    @cached_property
    def whole(self) -> Problem:
        """The final view. Links listed in files belong to it, even if the edge file lacks them."""
        problem = self.dataset.whole(self.seed)
        if self.hidden and "valid" in self.split.parts:
            problem = replace(problem, validation_links=self._validation)
        if isinstance(self.split, ListedLinks):
            return replace(problem, graph=self.job / "whole_network.npz")
        return problem

    def _validation(self, kind: str) -> Validation[Artifact]:
        return Validation(self.problem("valid"), *self.eval_pairs(kind, "valid"))

    def eval_pairs(self, kind: str, part: str) -> tuple[Artifact, Artifact]:
        """A set of pairs to score, and its answers."""
        problem = self.problem(part)
        inputs = {"visible": problem.graph, "truth": self.job / "truth.npz"}
        if kind == "candidates":
            inputs["candidates"] = problem.candidates()
        else:
            inputs["whole"] = self.job / "whole_network.npz"
        job = Job(
            "draw_pairs",
            "draw_pairs",
            kind,
            f"{kind} of {problem.subject}",
            {"kind": kind, "part": part, "seed": self.seed},
            inputs,
            cost=self.job.cost,
        )
        # Candidates go to the methods as proposed, by a step that never saw the truth.
        return inputs.get("candidates", job / "pairs.npz"), job / "answers.npz"


@dataclass(frozen=True)
class LabelHoldout:
    dataset: Dataset
    split: NodeSplit
    seed: int
    where: str = ""
    labels: str = "nodes"
    """Which are divided: the `nodes`' labels, or the edges' from their `ends` or a `column`."""

    @cached_property
    def job(self) -> Job:
        return _split_job(
            "split_labels", self.dataset, self.split, self.seed, self.where, labels=self.labels
        )

    @cached_property
    def problem(self) -> Problem:
        graph, known = self.dataset.job / "network.npz", self.job / "known.npz"
        stats = self.dataset.stats
        stats = replace(stats, training_share=self.split.training_share(stats))
        return Problem(self.job.subject, stats, self.seed, graph, known)


def _split_job(
    rule: str, dataset: Dataset, split: Settings, seed: int, where: str, **more: str
) -> Job:
    values, files = detach_files(split, where)
    return Job(
        rule,
        rule,
        dataset.job.name,
        f"{dataset.name}, seed {seed}",
        {"split": values, "seed": seed, **more},
        dataset.graph,
        files,
        cost=Cost.for_size(dataset.stats),
    )
