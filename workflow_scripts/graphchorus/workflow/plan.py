"""From a config to every step of its study."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import Any, TypeAlias

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import EdgeEmbedder, Embedder
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import vectors_mb
from graphchorus.methods.registry import Registry
from graphchorus.methods.variants import Variants
from graphchorus.steps.datasets import Dataset, given_dataset, plan_dataset
from graphchorus.steps.export_embedding import ExportEmbedding
from graphchorus.steps.running import Runner, missing
from graphchorus.steps.shards import is_shard
from graphchorus.steps.step import Artifact, Step, with_ancestors
from graphchorus.tasks.base.config import ExperimentConfig
from graphchorus.tasks.base.discovery import task_modules
from graphchorus.tasks.base.effort import UNLIMITED, Budget, cost_of_a_fit
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.base.task import AnyTask, CannotChoose, limit_on_steps, task_class
from graphchorus.workflow.config import StudyConfig
from graphchorus.workflow.publish import Publish
from graphchorus.workflow.reports import summary_files

LeftOut: TypeAlias = Mapping[tuple[str, str], Mapping[str, str]]
"""For an experiment and a dataset, the methods to plan without, and what befell each."""


class Plan:
    """A validated study, as a DAG of keyed steps. Every error in its config is raised here.

    The `runner` reads the user's files, whose sizes planning needs. `origin` are the files that
    hold the settings, by which a report knows its study. A partial report's plan goes without the
    `failed` methods, and without the steps whose keys `lost` explains. A `given` graph stands in
    for the dataset of its name.
    """

    def __init__(
        self,
        values: Mapping[str, Any],
        runner: Runner | None = None,
        origin: tuple[str, ...] = (),
        failed: LeftOut | None = None,
        lost: Mapping[str, str] | None = None,
        given: Mapping[str, Graph] | None = None,
    ) -> None:
        self.values, self.runner, self.origin = values, runner or Runner(), origin
        self.partial, self._lost = bool(failed or lost), lost or {}
        config, in_place = StudyConfig.with_methods_named(values)
        self.config, given = config, given or {}
        self.report_folder = f"reports/{config.name}"
        variants = Variants.expand(config.methods | in_place)
        registry = Registry(variants.settings)
        for variant in variants.settings:
            registry.check(variant, f"methods.{variant}")
        datasets = {
            name: given_dataset(given[name], self.runner, name, config.candidates)
            if name in given
            else plan_dataset(name, _entry_of(config, name), self.runner, config.candidates)
            for name in config.datasets
        }
        self.datasets = {name: replace(own, shards=config.shards) for name, own in datasets.items()}
        budget = self._budget(variants, config.minutes) if config.minutes else UNLIMITED
        self._plan(variants, failed or {}, budget)

    def _budget(self, variants: Variants, minutes: float) -> Budget:
        """Fewer seeds, down to the three of a verdict; then fewer methods; then one seed."""
        budget = UNLIMITED
        while True:
            self._plan(variants, {}, budget)
            if (seconds := sum(step.cost.seconds for step in self.steps.values())) <= 60 * minutes:
                return budget
            if not (cheaper := self._cheaper(budget)):
                raise InputError(
                    f"minutes: got {minutes:g}, but even the smallest plan is expected to take "
                    f"{ceil(seconds / 6) / 10:g} CPU minutes. Allow those, list fewer methods or "
                    "seeds, or set `predict: false`."
                )
            budget = cheaper

    def _cheaper(self, budget: Budget) -> Budget | None:
        if budget.seeds > 3:
            return Budget(5 if budget.seeds > 5 else 3)
        fits = (
            cost_of_a_fit(part, each.training_stats(own)).seconds
            for each in self.experiments
            for own in each.datasets
            for spec in each.specs(own).values()
            for part in (spec, *spec.members.values())
        )
        costs = (seconds for seconds in fits if seconds <= budget.seconds)
        if costliest := max(costs, default=0):
            return budget._replace(seconds=0.8 * costliest)
        return Budget(1) if budget.seeds > 1 else None

    def _plan(self, variants: Variants, failed: LeftOut, budget: Budget) -> None:
        config = self.config
        self.experiments, self.skipped = self._experiments(variants, failed, budget)
        predictions = self._predictions()
        self.skipped += [*self._lost.values(), *self._unused_requests(predictions)]
        summary = summary_files(config, self.experiments, predictions, self.skipped, self.partial)
        tables = {
            f"{dataset.name}/{file.file}": file
            for (_, dataset), steps in predictions.items()
            for step in steps
            for file in step.table_files
        }
        self.summary = self._publish("summary", summary)
        self.embeddings = self._publish("embeddings", self._embeddings())
        self.predictions = self._publish("predictions", tables | self._models())
        self.publications = [self.summary, self.embeddings, self.predictions]
        self.steps = with_ancestors(self.publications)

    def steps_to_publish(self) -> Iterator[Step]:
        """The steps that its report still lacks, in order. The caller runs each before the next."""
        seen: set[str] = set()
        for publication in self.publications:
            yield from missing(publication.parents, self.runner.store, seen)
            yield publication

    def _experiments(
        self, variants: Variants, failed: LeftOut, budget: Budget
    ) -> tuple[list[AnyTask], list[str]]:
        """Those that suit some dataset, and the reason for all that is skipped."""
        config = self.config
        wanted = config.experiments or {
            task: ExperimentConfig.parse({"task": task})
            for task in task_modules()
            if task_class(task).by_default
        }
        limit = limit_on_steps()
        experiments = {}
        for name, each in wanted.items():
            task = task_class(each.task)
            if "relations" in task.own_keys and config.predict and config.predict.relations:
                if {*(each.relations or config.predict.relations)} != {*config.predict.relations}:
                    raise InputError(
                        f"experiments.{name}.relations: they differ from `predict.relations`. "
                        "Give them in one place."
                    )
                each = each.model_copy(update={"relations": config.predict.relations})
            own = {
                k: d for k, d in self.datasets.items() if config.experiments or task.suits(d.stats)
            }
            experiments[name] = task(name, each, config.effort, variants, own, limit, budget)
        for (name, dataset), reasons in failed.items():
            experiments[name].leave_out(self.datasets[dataset], reasons)
        skipped = [reason for each in experiments.values() for reason in each.skipped]
        if not (possible := [each for each in experiments.values() if each.datasets]):
            raise InputError(f"There is nothing to learn. {' '.join(skipped)}")
        return possible, skipped

    def _predictions(self) -> dict[tuple[AnyTask, Dataset], list[Prediction]]:
        """Each dataset's, by the first experiment of each task that it is in."""
        found: dict[tuple[AnyTask, Dataset], list[Prediction]] = {}
        for dataset in self.datasets.values():
            first = {e.config.task: e for e in self.experiments[::-1] if dataset in e.datasets}
            for _, experiment in sorted(first.items()):
                try:
                    steps = self.config.predict and experiment.predictions(
                        dataset, self.config.predict
                    )
                except CannotChoose as why:
                    self.skipped.append(str(why))
                else:
                    # The later steps of a task add to its first.
                    if steps and steps[0].key not in self._lost:
                        found[experiment, dataset] = [s for s in steps if s.key not in self._lost]
        # A table that one task only adds is left to the task whose main table it is.
        main = {(own, table) for (_, own), steps in found.items() for table in steps[0].tables}
        return {
            (experiment, own): [
                first,
                *(s for s in rest if (own, next(iter(s.tables))) not in main),
            ]
            for (experiment, own), (first, *rest) in found.items()
        }

    def _models(self) -> dict[str, Artifact[Any]]:
        """One for every experiment that can predict, even if an earlier one writes the tables."""
        files: dict[str, Artifact[Any]] = {}
        for experiment in self.experiments:
            for dataset in experiment.datasets:
                with suppress(CannotChoose):
                    if self.config.predict and experiment.predictions(dataset, self.config.predict):
                        place = f"{dataset.name}/models/{experiment.name}.model"
                        files[place] = experiment.saving(dataset).file
        return {place: file for place, file in files.items() if file.step.key not in self._lost}

    def _unused_requests(self, predictions: Mapping[Any, list[Prediction]]) -> Iterator[str]:
        for name, dataset in () if self.partial else self.datasets.items():
            own = (s for (_, each), steps in predictions.items() if each is dataset for s in steps)
            read = {key for step in own for parent in step.parents for key in parent.files}
            for key in [key for key in dataset.requests if key not in read]:
                why = "since no links are predicted for it"
                yield f"The key `{key}` of {name!r} has no effect, {why}."

    def _embeddings(self) -> dict[str, Artifact[Any]]:
        """Each listed embedder, on the whole graph with its first experiment's first seed."""
        files = {}
        for experiment in self.experiments[::-1] if self.config.embeddings else ():
            for dataset in experiment.datasets:
                whole = dataset.whole(experiment.seeds[0])
                for name, spec in experiment.specs(dataset).items():
                    for suffix, role in (("", Embedder), (".edges", EdgeEmbedder)):
                        if isinstance(spec.learner.method, role):
                            step = ExportEmbedding(
                                name=spec.name,
                                subject=f"{spec.name}{suffix} of {dataset.name}",
                                graph=dataset.graph,
                                embedding=whole.result(spec.learner),
                                of_edges=role is EdgeEmbedder,
                                cost=Cost.for_passes(dataset.stats).plus(
                                    vectors_mb(
                                        dataset.stats.edges
                                        if role is EdgeEmbedder
                                        else dataset.stats.nodes
                                    )
                                    / 2
                                ),
                            )
                            files[f"{dataset.name}/embeddings/{name}{suffix}.parquet"] = step.table
        return {place: file for place, file in files.items() if file.step.key not in self._lost}

    def _publish(self, section: str, files: Mapping[str, Artifact[Any]]) -> Publish:
        behind = with_ancestors(artifact.step for artifact in files.values())
        sources = [source for dataset in self.datasets.values() for source in dataset.sources]
        return Publish(
            name=section,
            subject=self.report_folder,
            report=self.report_folder,
            contents=files,
            artifacts=sorted(step.folder for step in behind.values() if not is_shard(step)),
            owner={"origin": self.origin, "sources": sources},
            cost=Cost(mem_mb=100, seconds=0.1),
        )


def _entry_of(config: StudyConfig, dataset: str) -> dict[str, Any]:
    """A dataset's keys, with the kind of label that a task named for it needs."""
    entry = config.datasets[dataset]
    for each in (config.experiments or {}).values():
        named = each.task in task_modules() and dataset in (each.datasets or [dataset])
        if named and "label" in entry and (kind := task_class(each.task).label_kind):
            return {"label_kind": kind} | entry
    return entry
