"""From a config to every job of its study."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from graphchorus.common.errors import InputError
from graphchorus.methods.registry import Registry
from graphchorus.methods.variants import Variants
from graphchorus.steps.datasets import plan_dataset
from graphchorus.steps.step import Artifact, Job, with_ancestors
from graphchorus.study.predictions import Predictions
from graphchorus.tasks.base import AnyTask, limit_on_steps
from graphchorus.tasks.links.task import Links, Reconstruction
from graphchorus.tasks.nodes.task import EdgeLabels, Nodes
from graphchorus.workflow.config import ExperimentConfig, PredictConfig, StudyConfig
from graphchorus.workflow.embeddings import embedding_files
from graphchorus.workflow.reports import summary_files

TASKS: dict[str, type[AnyTask]] = {
    "links": Links,
    "nodes": Nodes,
    "edge_labels": EdgeLabels,
    "reconstruction": Reconstruction,
}
Failures: TypeAlias = Mapping[tuple[str, str], Mapping[str, str]]
"""For an experiment and a dataset, the methods to plan without, and what befell each."""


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

    def __init__(
        self,
        values: Mapping[str, Any],
        failed: Failures | None = None,
        lost: Mapping[str, str] | None = None,
        origin: str = "",
    ) -> None:
        """A partial report's plan goes without the `failed` methods and the `lost` files.

        `lost` has a sentence for the key of each job that could not write its predictions or its
        embedding. `origin` is the file that holds the settings, by which a report knows its study.
        """
        lost, self.origin = lost or {}, origin
        self.partial = bool(failed or lost)
        self.config = config = StudyConfig.parse(values)
        self.report_folder = f"reports/{config.name}"
        variants = Variants.expand(config.methods)
        registry = Registry(variants.settings)
        for variant in variants.settings:
            registry.check(variant, f"methods.{variant}")
        self.datasets = {
            name: plan_dataset(name, entry, config.candidates)
            for name, entry in config.datasets.items()
        }
        self.experiments, self.skipped = self._experiments(variants, failed or {})

        predictions = Predictions(config.predict or PredictConfig(), lost)
        for dataset in self.datasets.values() if config.predict else ():
            predictions.add(dataset, self.experiments)
        self.skipped += [*predictions.skipped, *lost.values()] + [
            f"The key `{key}` of {name!r} has no effect, since no links are predicted for it."
            for name, dataset in self.datasets.items()
            for key in dataset.requests
            if f"{name}/predict_links" not in predictions.notes and not self.partial
        ]
        summary = summary_files(config, self.experiments, predictions, self.skipped, self.partial)
        embeddings = embedding_files(self.experiments) if config.embeddings else {}
        embeddings = {place: file for place, file in embeddings.items() if file.job.key not in lost}

        self.summary = self._publish("summary", summary)
        self.embeddings = self._publish("embeddings", embeddings)
        self.predictions = self._publish("predictions", predictions.files)
        self.jobs = with_ancestors([self.summary.job, self.embeddings.job, self.predictions.job])

    def _experiments(self, variants: Variants, failed: Failures) -> tuple[list[AnyTask], list[str]]:
        """Those that suit some dataset, and the reason for all that is skipped."""
        config = self.config
        wanted = config.experiments or {
            task: ExperimentConfig.parse({"task": task}) for task in ("links", "nodes")
        }
        limit = limit_on_steps()
        experiments = {
            name: TASKS[each.task](name, each, config.effort, variants, self.datasets, limit)
            for name, each in wanted.items()
        }
        for (name, dataset), reasons in failed.items():
            experiments[name].leave_out(self.datasets[dataset], reasons)
        skipped = [reason for each in experiments.values() for reason in each.skipped]
        if not (possible := [each for each in experiments.values() if each.datasets]):
            raise InputError(f"There is nothing to learn. {' '.join(skipped)}")
        return possible, skipped

    def _publish(self, section: str, files: Mapping[str, Artifact]) -> Publication:
        behind = with_ancestors(artifact.job for artifact in files.values())
        sources = [source for dataset in self.datasets.values() for source in dataset.sources]
        settings = {
            "artifacts": sorted(job.folder for job in behind.values()),
            "owner": {"origin": self.origin, "sources": sources},
        }
        job = Job(f"publish_{section}", "publish", section, self.report_folder, settings, files)
        return Publication(self.report_folder, job)
