"""What every task's experiment has: validated methods, metrics and seeds on its datasets."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import ClassVar

from graphchorus.data.facts import Facts
from graphchorus.errors import InputError, suggest
from graphchorus.evaluation.names import family
from graphchorus.methods.base import Step
from graphchorus.methods.recipes import Roster
from graphchorus.study.config import ExperimentConfig, StudyConfig
from graphchorus.study.datasets import Dataset
from graphchorus.study.effort import SEEDS, default_methods
from graphchorus.study.jobs import Job


class Experiment(ABC):
    role: ClassVar[type[Step]]
    known_metrics: ClassVar[Collection[str]]
    default_metrics: ClassVar[tuple[str, ...]]

    def __init__(
        self,
        name: str,
        config: ExperimentConfig,
        study: StudyConfig,
        datasets: Mapping[str, Dataset],
    ) -> None:
        self.name, self.config, self.where = name, config, f"experiments.{name}"
        self.seeds = config.seeds or tuple(range(SEEDS[study.effort]))
        self.metrics = config.metrics or self.default_metrics
        for metric in self.metrics:
            if family(metric) not in self.known_metrics or metric.endswith("@K"):
                known = [name.replace("@K", "@10") for name in self.known_metrics]
                raise InputError(
                    f"{self.where}.metrics: unknown metric {metric!r}. {suggest(metric, known)}"
                )
        roster = Roster(study.methods, config.head)
        self.recipes = {
            method: roster.recipe(method, self.role, f"{self.where}.methods")
            for method in config.methods or default_methods(config.task, study.effort)
        }
        self.datasets = self._suitable(datasets)

    @staticmethod
    @abstractmethod
    def obstacle(facts: Facts) -> str | None:
        """Why the task cannot be done on such a dataset, if it cannot."""

    @abstractmethod
    def protocol(self, dataset: Dataset) -> str:
        """The task and the split, in words."""

    @abstractmethod
    def evaluation(self, dataset: Dataset, seed: int) -> Job:
        """The job that measures every method on one split."""

    def _suitable(self, datasets: Mapping[str, Dataset]) -> list[Dataset]:
        names = self.config.datasets
        if names is None:
            suited = [name for name, data in datasets.items() if not self.obstacle(data.facts)]
            names = tuple(suited or datasets)
        for name in names:
            if name not in datasets:
                raise InputError(
                    f"{self.where}.datasets: unknown dataset {name!r}. {suggest(name, datasets)}"
                )
            if obstacle := self.obstacle(datasets[name].facts):
                raise InputError(f"{self.where}: the dataset {name!r} {obstacle}.")
        return [datasets[name] for name in names]
