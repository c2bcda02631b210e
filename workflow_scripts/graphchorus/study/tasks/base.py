"""What every task's experiment has: validated methods, metrics and seeds on its datasets."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from graphchorus.data.facts import Facts
from graphchorus.errors import InputError, suggest
from graphchorus.evaluation.names import family
from graphchorus.methods.base import Step
from graphchorus.methods.recipes import Recipe, Roster
from graphchorus.settings import Settings
from graphchorus.study.config import Effort, ExperimentConfig
from graphchorus.study.datasets import Dataset
from graphchorus.study.effort import SEEDS, default_methods
from graphchorus.study.grids import Variants
from graphchorus.study.jobs import Job

Split = TypeVar("Split", bound=Settings)


class Experiment(ABC, Generic[Split]):
    role: ClassVar[type[Step]]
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
    ) -> None:
        self.name, self.config, self.where = name, config, f"experiments.{name}"
        self.effort, self.variants = effort, variants
        self.seeds = config.seeds or tuple(range(SEEDS[effort]))
        self.datasets: list[Dataset] = []
        self.skipped: list[str] = []
        """Why each other dataset was left out."""
        for wanted in config.datasets or datasets:
            self._admit(wanted, datasets)
        self.metrics = config.metrics or self.usual_metrics()
        self._validate()

    @abstractmethod
    def obstacle(self, facts: Facts) -> str | None:
        """Why the task cannot be done on such a dataset, if it cannot."""

    @abstractmethod
    def protocol(self, dataset: Dataset) -> str:
        """The task and the split, in words."""

    @abstractmethod
    def evaluation(self, dataset: Dataset, seed: int) -> Job:
        """The job that measures every method on one split."""

    def usual_metrics(self) -> tuple[str, ...]:
        return self.default_metrics

    def recipes(self, dataset: Dataset) -> dict[str, Recipe]:
        defaults = default_methods(self.config.task, self.effort, dataset.facts)
        return self._resolve(self.config.methods or defaults)

    def parse_split(self, default_kind: str) -> Split:
        values = {"kind": default_kind} | (self.config.split or {})
        if (kind := str(values["kind"])) not in self.splits:
            raise InputError(
                f"{self.where}.split.kind: unknown value {kind!r}. {suggest(kind, self.splits)}"
            )
        return self.splits[kind].parse(values, f"{self.where}.split")

    def _resolve(self, methods: Iterable[str]) -> dict[str, Recipe]:
        roster = Roster(self.variants.settings, self.config.head)
        return {
            method: roster.recipe(method, self.role, f"{self.where}.methods")
            for method in self.variants.spelt_out(methods)
        }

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
        self._resolve(self.config.methods or ())
        self.parse_split(next(iter(self.splits)))

    def _admit(self, name: str, datasets: Mapping[str, Dataset]) -> None:
        if name not in datasets:
            raise InputError(
                f"{self.where}.datasets: unknown dataset {name!r}. {suggest(name, datasets)}"
            )
        if not (obstacle := self.obstacle(datasets[name].facts)):
            self.datasets.append(datasets[name])
        elif self.config.datasets:
            raise InputError(f"{self.where}: the dataset {name!r} {obstacle}.")
        else:
            self.skipped.append(f"The experiment {self.name} skips {name!r}, which {obstacle}.")


AnyExperiment: TypeAlias = Experiment[Any]
