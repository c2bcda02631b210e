"""From a config to every job of its study."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from graphchorus.errors import InputError
from graphchorus.methods.recipes import Roster
from graphchorus.study.config import ExperimentConfig, StudyConfig
from graphchorus.study.datasets import Dataset, plan_dataset
from graphchorus.study.jobs import Artifact, Job, with_ancestors
from graphchorus.study.reports import embedding_files, summary_files
from graphchorus.study.tasks.base import Experiment
from graphchorus.study.tasks.links import LinkExperiment
from graphchorus.study.tasks.nodes import NodeExperiment

TASKS: dict[str, type[Experiment]] = {"links": LinkExperiment, "nodes": NodeExperiment}


@dataclass(frozen=True)
class Publication:
    """Cached files to copy into `reports/<name>/`, the only folder that is addressed by name."""

    folder: str
    job: Job

    @property
    def files(self) -> list[str]:
        """A stamp that bears the key, so that any change behind it is noticed; then the files."""
        stamp = f".{self.job.name}-{self.job.key}"
        return [f"{self.folder}/{file}" for file in (stamp, *self.job.inputs)]


class Plan:
    """A validated study. Every error in its config is raised here, before any job runs."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.config = config = StudyConfig.parse(values)
        for variant in config.methods:
            Roster(config.methods).recipe(variant, None, f"methods.{variant}")
        self.datasets = {name: plan_dataset(name, entry) for name, entry in config.datasets.items()}
        self.experiments = [
            TASKS[experiment.task](name, experiment, config, self.datasets)
            for name, experiment in (config.experiments or _every_task(self.datasets)).items()
        ]
        used = {d.name: d for experiment in self.experiments for d in experiment.datasets}
        self.report_folder = f"reports/{config.name}"
        self.summary = self._publish(
            "summary", summary_files(config.name, list(used.values()), self.experiments)
        )
        self.embeddings = self._publish(
            "embeddings", embedding_files(self.experiments) if config.embeddings else {}
        )
        self.jobs = with_ancestors([self.summary.job, self.embeddings.job])

    def _publish(self, section: str, files: Mapping[str, Artifact]) -> Publication:
        behind = with_ancestors(artifact.job for artifact in files.values())
        settings = {"artifacts": sorted(job.folder for job in behind.values())}
        job = Job(f"publish_{section}", "publish", section, self.report_folder, settings, files)
        return Publication(self.report_folder, job)


def _every_task(datasets: Mapping[str, Dataset]) -> dict[str, ExperimentConfig]:
    obstacles = {
        task: [experiment.obstacle(dataset.facts) for dataset in datasets.values()]
        for task, experiment in TASKS.items()
    }
    if possible := [task for task in TASKS if not all(obstacles[task])]:
        return {task: ExperimentConfig.parse({"task": task}) for task in possible}
    raise InputError(f"Nothing can be learned: {next(iter(datasets))!r} {obstacles['links'][0]}.")
