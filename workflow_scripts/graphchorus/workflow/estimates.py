"""What the steps that are still to run are expected to take."""

from collections.abc import Collection, Iterable, Mapping

from graphchorus.common.units import duration, gigabytes
from graphchorus.io.reading.receipt import assumptions, renamed
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.running import missing, winner_of
from graphchorus.steps.step import Step
from graphchorus.steps.stores import Store
from graphchorus.tasks.base.evaluation import Evaluation
from graphchorus.tasks.base.task import AnyTask
from graphchorus.workflow.jobs import Job, Jobs
from graphchorus.workflow.plan import Plan


def with_refits(jobs: Iterable[Job], store: Store) -> dict[str, Step]:
    """Their steps and the winners' refits. Until a winner is chosen, the costliest stands in."""
    found = {step.key: step for job in jobs for step in job.steps}
    for step in list(found.values()):
        if chosen := step.alternatives:
            names = [winner] if (winner := winner_of(step, store)) else chosen.options
            wanted = ([a.step for a in (*step.inputs, *chosen.options[name])] for name in names)
            refits = [list(missing(each, store, set(found))) for each in wanted]
            found |= {each.key: each for each in max(refits, key=cpu_seconds)}
    return found


def cpu_seconds(work: Iterable[Step | Job]) -> float:
    return sum(each.cost.seconds for each in work)


def wall_seconds(job: Job, cores: int) -> float:
    return job.cost.seconds / min(job.cost.threads, cores)


def outline(plan: Plan, jobs: Jobs, pending: Collection[Job], store: Store, cores: int) -> str:
    """How the data was read, and the time and the memory that each method still needs."""
    steps = with_refits(pending, store)
    lines = [line for dataset in plan.datasets.values() for line in _understood(dataset)]
    lines += [f"The plan of {plan.config.name}, with the CPU time and memory still needed:"]
    for experiment in plan.experiments:
        for dataset in experiment.datasets:
            graph = f"{dataset.stats.nodes:,} nodes and {dataset.stats.edges:,} edges"
            lines += [
                f"  {experiment.name} on {dataset.title}, with {graph}",
                f"    {experiment.protocol(dataset)}; seeds: {len(experiment.seeds_on(dataset))}",
                *(f"      {row}" for row in _rows(experiment, dataset, steps)),
                *(f"    {name} {why}." for name, why in experiment.left_out(dataset).items()),
            ]
    lines += [f"  {reason}" for reason in plan.skipped]
    chosen = [step.alternatives for step in steps.values() if step.alternatives]
    evaluations = (step for step in steps.values() if isinstance(step, Evaluation))
    evaluated = {step.key for step in missing(evaluations, store, set())}
    options = (a.step for each in chosen for option in each.options.values() for a in option)
    if refits := [step for step in missing(options, store, evaluated) if step.key in steps]:
        lines.append(f"  Refitting the winners to predict: up to {duration(cpu_seconds(refits))}")
    return "\n".join([*lines, _total(jobs.of(steps.values()).values(), cores), ""])


def _understood(dataset: Dataset) -> list[str]:
    lines = assumptions(renamed(dataset.receipt, dataset.file_names))
    return [f"How {dataset.name} was read:", *(f"  {line}" for line in lines)] if lines else []


def _rows(experiment: AnyTask, dataset: Dataset, pending: Mapping[str, Step]) -> list[str]:
    by_seed = [experiment.steps_of(dataset, seed) for seed in experiment.seeds_on(dataset)]
    width, rows = max(map(len, experiment.specs(dataset))), []
    for method in experiment.specs(dataset):
        own = {s.key: s for each in by_seed for s in each[method] if s.key in pending}.values()
        time, memory = duration(cpu_seconds(own)), gigabytes(_peak(own))
        rows.append(f"{method:{width}}" + (f"{time:>9}{memory:>10}" if own else f"{'-':>9}"))
    return rows


def _total(jobs: Collection[Job], cores: int) -> str:
    wall = max([cpu_seconds(jobs) / cores, *(wall_seconds(job, cores) for job in jobs)])
    return (
        f"In all, with shared work counted once: {len(jobs):,} jobs, about {duration(wall)} on "
        f"{cores} core{'s' * (cores > 1)}, and {gigabytes(_peak(jobs))} for the largest."
    )


def _peak(work: Iterable[Step | Job]) -> float:
    return max((each.cost.mem_mb for each in work), default=0)
