"""What every task's experiment has: validated methods, metrics and seeds on its datasets."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import ClassVar

from graphchorus.data.facts import Facts
from graphchorus.errors import InputError, suggest
from graphchorus.evaluation.names import family
from graphchorus.methods.base import Step
from graphchorus.methods.recipes import Recipe, Roster
from graphchorus.study.config import Effort, ExperimentConfig
from graphchorus.study.datasets import Dataset
from graphchorus.study.effort import SEEDS, default_methods
from graphchorus.study.grids import Variants
from graphchorus.study.jobs import Job


class Experiment(ABC):
    role: ClassVar[type[Step]]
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
        self.metrics = config.metrics or self.default_metrics
        for metric in self.metrics:
            if family(metric) not in self.known_metrics or metric.endswith("@K"):
                known = [name.replace("@K", "@10") for name in self.known_metrics]
                raise InputError(
                    f"{self.where}.metrics: unknown metric {metric!r}. {suggest(metric, known)}"
                )
        self.datasets: list[Dataset] = []
        self.skipped: list[str] = []
        """Why each other dataset was left out."""
        for wanted in config.datasets or datasets:
            self._admit(wanted, datasets)

    @abstractmethod
    def obstacle(self, facts: Facts) -> str | None:
        """Why the task cannot be done on such a dataset, if it cannot."""

    @abstractmethod
    def protocol(self, dataset: Dataset) -> str:
        """The task and the split, in words."""

    @abstractmethod
    def evaluation(self, dataset: Dataset, seed: int) -> Job:
        """The job that measures every method on one split."""

    def recipes(self, dataset: Dataset) -> dict[str, Recipe]:
        listed = self.config.methods or default_methods(
            self.config.task, self.effort, dataset.facts
        )
        roster = Roster(self.variants.settings, self.config.head)
        return {
            method: roster.recipe(method, self.role, f"{self.where}.methods")
            for method in self.variants.spelt_out(listed)
        }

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
