"""What every task's experiment has: validated methods, metrics and seeds on its datasets."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from graphchorus.common.errors import InputError, Limit, suggest
from graphchorus.common.settings import Settings
from graphchorus.evaluation.names import family
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Method
from graphchorus.methods.registry import MethodSpec
from graphchorus.methods.variants import Variants
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Job, with_ancestors
from graphchorus.tasks.effort import LEVELS
from graphchorus.tasks.selection import Selection, Selector
from graphchorus.workflow.config import Effort, ExperimentConfig

Split = TypeVar("Split", bound=Settings)
_OF_METHODS = ("run_step", "score_pairs")
MOST_STEPS = 250_000


def limit_on_steps() -> Limit:
    """One for all of a study's experiments. They count towards it before any job is planned."""
    return Limit(
        MOST_STEPS,
        "steps (methods and their members × seeds × datasets)",
        "Use fewer of those, or divide it into several studies.",
    )


class Task(ABC, Generic[Split]):
    role: ClassVar[type[Method]]
    splits: Mapping[str, type[Split]]
    own_keys: ClassVar[tuple[str, ...]] = ()
    """Which of the keys that only some tasks have it takes."""
    known_metrics: ClassVar[Collection[str]]
    default_metrics: ClassVar[tuple[str, ...]]
    on_seen_edges: ClassVar[bool] = False

    def __init__(
        self,
        name: str,
        config: ExperimentConfig,
        effort: Effort,
        variants: Variants,
        datasets: Mapping[str, Dataset],
        limit: Limit,
    ) -> None:
        self.name, self.config, self.where = name, config, f"experiments.{name}"
        self.variants = variants
        self.selector = Selector(config, effort, variants, self.role, self.where)
        self.seeds = config.seeds or tuple(range(LEVELS[effort].seeds))
        self.datasets: list[Dataset] = []
        self.skipped: list[str] = []
        """Why each other dataset was left out."""
        for wanted in config.datasets or datasets:
            self._admit(wanted, datasets)
        self.metrics = config.metrics or self.usual_metrics()
        self.evaluation = cache(self.plan_evaluation)
        self._validate()
        self._selections: dict[str, Selection] = {}
        for dataset in self.datasets:
            self._selections[dataset.name] = self.selector.selection(dataset.stats)
            steps = sum(1 for spec in self.specs(dataset).values() for _ in spec.walk())
            limit.add(steps * len(self.seeds), self.where)
        self._refuse_what_cannot_run()

    @abstractmethod
    def obstacle(self, stats: GraphStats) -> str | None:
        """Why the task cannot be done on such a dataset, if it cannot."""

    @abstractmethod
    def protocol(self, dataset: Dataset) -> str:
        """The task and the split, in words."""

    @abstractmethod
    def plan_evaluation(self, dataset: Dataset, seed: int) -> Job:
        """The job that measures every method on one split."""

    def usual_metrics(self) -> tuple[str, ...]:
        return self.default_metrics

    def specs(self, dataset: Dataset) -> dict[str, MethodSpec]:
        return self._selections[dataset.name].specs

    def left_out(self, dataset: Dataset) -> dict[str, str]:
        """The rest of a sentence for each method that does not run, after its name."""
        return self._selections[dataset.name].left_out

    def leave_out(self, dataset: Dataset, reasons: Mapping[str, str]) -> None:
        self._selections[dataset.name] = self._selections[dataset.name].without(reasons)
        if not self.specs(dataset):
            self.datasets.remove(dataset)
            self.skipped += [
                f"In the experiment {self.name} on {dataset.name!r}, {method} {why}."
                for method, why in reasons.items()
            ]

    def measured(self, dataset: Dataset) -> dict[str, MethodSpec]:
        """The listed methods, then the other members that the verdict sets an ensemble against."""
        specs = dict(self.specs(dataset))
        for owner, ensemble in self.specs(dataset).items():
            for name, member in () if ensemble.is_tuned else ensemble.members.items():
                if isinstance(member.step, self.role) and member not in specs.values():
                    specs[f"{name} in {owner}" if name in specs else name] = member
        return specs

    def members(self, dataset: Dataset) -> dict[str, list[str]]:
        """Each listed ensemble's members, under the names that they are measured by, if any."""
        measured = self.measured(dataset).items()
        return {
            owner: [
                next((name for name, own in measured if member in (own, own.method)), alias)
                for alias, member in ensemble.members.items()
            ]
            for owner, ensemble in self.specs(dataset).items()
            if ensemble.members
        }

    def jobs_of(self, dataset: Dataset, seed: int) -> dict[str, list[Job]]:
        """For each measured method, its own and its members' jobs behind one evaluation."""
        inputs = self.evaluation(dataset, seed).inputs.items()
        scores = [
            (name.rpartition("/")[2], a.job) for name, a in inputs if a.job.stage in _OF_METHODS
        ]
        return {
            method: [
                job
                for job in with_ancestors(job for name, job in scores if name == method).values()
                if job.stage in _OF_METHODS and job.rule != "propose_candidates"
            ]
            for method in self.measured(dataset)
        }

    def parse_split(self, default_kind: str) -> Split:
        values = {"kind": default_kind} | (self.config.split or {})
        if (kind := str(values["kind"])) not in self.splits:
            raise InputError(
                f"{self.where}.split.kind: unknown value {kind!r}. {suggest(kind, self.splits)}"
            )
        return self.splits[kind].parse(values, f"{self.where}.split")

    def _refuse_what_cannot_run(self) -> None:
        """A listed method may be left out on some datasets, but not on all, nor all on one."""
        listed = self.variants.spelt_out(self.config.methods or ())
        for dataset in self.datasets:
            for method, why in self.left_out(dataset).items():
                nowhere = all(method not in self.specs(each) for each in self.datasets)
                if method in listed and (nowhere or not self.specs(dataset)):
                    raise InputError(f"{self.where}.methods: on {dataset.name!r}, {method} {why}.")

    def _validate(self) -> None:
        """Refuse a wrong setting, even if the experiment suits no dataset and will not run."""
        for key in {"head", "labels"} & self.config.model_fields_set - set(self.own_keys):
            raise InputError(f"{self.where}.{key}: a {self.config.task} task has none. Remove it.")
        for metric in self.metrics:
            if family(metric) not in self.known_metrics or metric.endswith("@K"):
                known = [name.replace("@K", "@10") for name in self.known_metrics]
                raise InputError(
                    f"{self.where}.metrics: unknown metric {metric!r}. {suggest(metric, known)}"
                )
        self.selector.resolve(self.config.methods or ())
        self.parse_split(next(iter(self.splits)))

    def _admit(self, name: str, datasets: Mapping[str, Dataset]) -> None:
        if name not in datasets:
            raise InputError(
                f"{self.where}.datasets: unknown dataset {name!r}. {suggest(name, datasets)}"
            )
        if not (obstacle := self.obstacle(datasets[name].stats)):
            self.datasets.append(datasets[name])
        elif self.config.datasets:
            raise InputError(f"{self.where}: the dataset {name!r} {obstacle}.")
        else:
            self.skipped.append(f"The experiment {self.name} skips {name!r}, which {obstacle}.")


AnyTask: TypeAlias = Task[Any]
