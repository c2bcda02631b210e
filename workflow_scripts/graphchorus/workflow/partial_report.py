"""A report of what survived a failure: plan without what it rules out, and run the rest."""

from collections.abc import Callable, Iterator, Mapping

from graphchorus.common.errors import InputError
from graphchorus.steps.running import Runner, missing, parents_of
from graphchorus.steps.step import Step
from graphchorus.steps.stores import FolderStore
from graphchorus.workflow.estimates import cpu_seconds
from graphchorus.workflow.failures import Failure, Failures
from graphchorus.workflow.plan import Plan

HEAD_NODE_SECONDS = 60
"""The most that a refit may take where Snakemake runs, if the study's jobs go to a cluster."""

LeftOut = dict[tuple[str, str], dict[str, str]]


class PartialReport:
    def __init__(self, plan: Plan, failed: Mapping[str, Failure], local: bool) -> None:
        self.failed = dict(failed)
        """By key. It gains the steps that fail on the way."""
        self._whole, self._local = plan, local
        self._store = FolderStore(plan.runner.store.root)

    def write(self, run: Callable[[Step], Failure | None]) -> bool:
        """Make it by running steps, unless no result is left to report."""
        try:
            plan = self._plan()
        except InputError:
            return False
        if not plan.partial or Failures(self.failed, self._store).behind(*plan.publications):
            return False
        for step in plan.steps_to_publish():
            if failure := run(step):
                self.failed[step.key] = failure
                return self.write(run)
            if step.stage == "choose_method" and self._plan().steps.keys() != plan.steps.keys():
                # The new winner's refit has failed before, or is too heavy.
                return self.write(run)
        return True

    def _plan(self) -> Plan:
        whole, failures = self._whole, Failures(self.failed, self._store)
        study = (whole.values, Runner(self._store), whole.origin)
        plan = Plan(*study, methods := _failed_methods(whole, failures))
        if any(d.step.key != whole.datasets[name].step.key for name, d in plan.datasets.items()):
            raise InputError("The data changed during the run.")
        if unmeasured := _failed_evaluations(plan, failures):
            methods |= {pair: why | methods.get(pair, {}) for pair, why in unmeasured.items()}
            plan = Plan(*study, methods)
        return Plan(*study, methods, dict(self._lost(plan, failures)))

    def _lost(self, plan: Plan, failures: Failures) -> Iterator[tuple[str, str]]:
        for step in dict.fromkeys([*plan.predictions.parents, *plan.embeddings.parents]):
            absent = f"The files of the step '{step.title}' are missing"
            refits = any(each.alternatives for each in (step, *step.parents))
            refit = _pending(step, self._store) if refits else ()
            if failure := failures.behind(step):
                yield step.key, f"{absent}, since {failure}."
            elif not self._local and cpu_seconds(refit) > HEAD_NODE_SECONDS:
                yield step.key, f"{absent}: run the study without the failed methods to get them."


def _pending(step: Step, store: FolderStore) -> list[Step]:
    return list(missing(parents_of(step, store), store, set()))


def _failed_methods(plan: Plan, failures: Failures) -> LeftOut:
    failed: LeftOut = {}
    for experiment in plan.experiments:
        for dataset in experiment.datasets:
            by_seed = [experiment.steps_of(dataset, seed) for seed in experiment.seeds_on(dataset)]
            for name, spec in experiment.specs(dataset).items():
                if failure := failures.behind(*(step for own in by_seed for step in own[name])):
                    fate = "has no result" if failure.step.name == spec.name else "was not run"
                    reasons = failed.setdefault((experiment.name, dataset.name), {})
                    reasons[name] = f"{fate}, since {failure}"
    return failed


def _failed_evaluations(plan: Plan, failures: Failures) -> LeftOut:
    return {
        (experiment.name, dataset.name): dict.fromkeys(
            experiment.specs(dataset), f"was not measured, since {failure}"
        )
        for experiment in plan.experiments
        for dataset in experiment.datasets
        for evaluations in [
            [experiment.evaluation(dataset, seed) for seed in experiment.seeds_on(dataset)]
        ]
        if (failure := failures.behind(*evaluations))
    }
