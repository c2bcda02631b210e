"""The jobs that hold data out, and the problems that they pose to methods."""

from dataclasses import dataclass, replace
from functools import cached_property

from graphchorus.data.splits.links import LinkSplit, ListedLinks
from graphchorus.data.splits.nodes import NodeSplit
from graphchorus.methods.costs import Cost
from graphchorus.methods.evidence import Validation
from graphchorus.settings import Settings
from graphchorus.study.datasets import Dataset
from graphchorus.study.jobs import Artifact, Job
from graphchorus.study.steps import Problem
from graphchorus.study.user_files import detach_files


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
                network=self.job / f"{part}_network.npz",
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
            return replace(problem, network=self.job / "whole_network.npz")
        return problem

    def _validation(self, kind: str) -> Validation[Artifact]:
        return Validation(self.problem("valid"), *self.questions(kind, "valid"))

    def questions(self, kind: str, part: str) -> tuple[Artifact, Artifact]:
        """A set of pairs to score, and its answers."""
        problem = self.problem(part)
        inputs = {"visible": problem.network, "truth": self.job / "truth.npz"}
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
        network, known = self.dataset.job / "network.npz", self.job / "known.npz"
        facts = self.dataset.facts
        facts = replace(facts, training_share=self.split.training_share(facts))
        return Problem(self.job.subject, facts, self.seed, network, known)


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
        cost=Cost.for_size(dataset.facts),
    )
