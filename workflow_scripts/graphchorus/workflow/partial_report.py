"""A report of what survived a failure: plan without what it rules out, and run the rest."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from graphchorus.common.errors import InputError
from graphchorus.steps.step import Job
from graphchorus.workflow.console import cause
from graphchorus.workflow.dag import (
    Blame,
    inputs_of,
    jobs_to_publish,
    log_of,
    missing,
    publications,
    winner_of,
)
from graphchorus.workflow.estimates import cpu_seconds
from graphchorus.workflow.plan import Plan

HEAD_NODE_SECONDS = 60
"""The most that a refit may take where Snakemake runs, if the study's jobs go to a cluster."""


class Salvage:
    def __init__(
        self, values: Mapping[str, Any], plan: Plan, failed: Mapping[str, Job], local: bool
    ) -> None:
        self.failed = dict(failed)
        """By key. It gains the jobs that fail on the way."""
        self._values, self._whole, self._local = values, plan, local

    def write_report(self, run: Callable[[Job, list[Path]], bool]) -> bool:
        """Make it with `run(job, outputs)`, unless no result is left to report."""
        try:
            plan = self._plan()
        except InputError:
            return False
        if not plan.partial or Blame(self.failed)(*(each.job for each in publications(plan))):
            return False
        for job, outputs in jobs_to_publish(plan):
            if not run(job, outputs):
                self.failed[job.key] = job
                return self.write_report(run)
            if job.stage == "choose_method" and self._plan().jobs.keys() != plan.jobs.keys():
                # The new winner's refit has failed before, or is too heavy.
                return self.write_report(run)
        return True

    def _plan(self) -> Plan:
        blame = Blame(self.failed)
        methods = _failed_methods(self._whole, blame)
        origin = self._whole.origin
        plan = Plan(self._values, methods)
        if any(d.job.key != self._whole.datasets[n].job.key for n, d in plan.datasets.items()):
            raise InputError("The data changed during the run.")
        if unmeasured := _failed_evaluations(plan, blame):
            methods |= {pair: why | methods.get(pair, {}) for pair, why in unmeasured.items()}
            plan = Plan(self._values, methods)
        return Plan(self._values, methods, dict(self._lost(plan, blame)), origin)

    def _lost(self, plan: Plan, blame: Blame) -> Iterator[tuple[str, str]]:
        files = {**plan.predictions.job.inputs, **plan.embeddings.job.inputs}
        for job in dict.fromkeys(artifact.job for artifact in files.values()):
            absent = f"The files of the step '{job.title}' are missing"
            refit = missing(inputs_of(job).values(), set()) if winner_of(job) else ()
            if culprit := blame(job):
                yield job.key, f"{absent}, since {_fate(culprit)}."
            elif not self._local and cpu_seconds(refit) > HEAD_NODE_SECONDS:
                yield job.key, f"{absent}: run the study without the failed methods to get them."


def _failed_methods(plan: Plan, blame: Blame) -> dict[tuple[str, str], dict[str, str]]:
    failed: dict[tuple[str, str], dict[str, str]] = {}
    for experiment in plan.experiments:
        for dataset in experiment.datasets:
            by_seed = [experiment.jobs_of(dataset, seed) for seed in experiment.seeds]
            for name, spec in experiment.specs(dataset).items():
                if culprit := blame(*(job for jobs in by_seed for job in jobs[name])):
                    own = culprit.name in (spec.name, spec.method.name)
                    why = f"{'has no result' if own else 'was not run'}, since {_fate(culprit)}"
                    failed.setdefault((experiment.name, dataset.name), {})[name] = why
    return failed


def _failed_evaluations(plan: Plan, blame: Blame) -> dict[tuple[str, str], dict[str, str]]:
    return {
        (experiment.name, dataset.name): dict.fromkeys(
            experiment.specs(dataset), f"was not measured, since {_fate(culprit)}"
        )
        for experiment in plan.experiments
        for dataset in experiment.datasets
        if (culprit := blame(*(experiment.evaluation(dataset, s) for s in experiment.seeds)))
    }


def _fate(job: Job) -> str:
    return f"the step '{job.title}' failed ({cause(job).rstrip('.')}; the log is {log_of(job)})"
