"""What the jobs that are still to run are expected to take."""

from collections.abc import Collection, Iterable, Mapping

from graphchorus.common.units import duration, gigabytes
from graphchorus.io.reading.receipt import assumptions, renamed
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Job
from graphchorus.tasks.base import AnyTask
from graphchorus.workflow.dag import missing, winner_of
from graphchorus.workflow.plan import Plan


def with_refits(jobs: Mapping[str, Job]) -> dict[str, Job]:
    """These jobs and the winners' refits. Until a winner is chosen, the costliest stands in."""
    found = dict(jobs)
    for job in jobs.values():
        names = [winner] if (winner := winner_of(job)) else job.alternatives
        refits = [
            list(missing([*job.inputs.values(), *job.alternatives[name].values()], set(found)))
            for name in names
        ]
        found |= {each.key: each for each in max(refits, key=cpu_seconds, default=[])}
    return found


def cpu_seconds(jobs: Iterable[Job]) -> float:
    return sum(job.cost.seconds for job in jobs)


def wall_seconds(job: Job, cores: int) -> float:
    return job.cost.seconds / min(job.cost.threads, cores)


def outline(plan: Plan, pending: Mapping[str, Job], cores: int) -> str:
    """The study, with the time and the memory of each method's jobs among `pending`."""
    jobs = with_refits(pending)
    lines = [line for dataset in plan.datasets.values() for line in _understood(dataset)]
    lines += [f"The plan of {plan.config.name}, with the CPU time and memory still needed:"]
    for experiment in plan.experiments:
        for dataset in experiment.datasets:
            graph = f"{dataset.stats.nodes:,} nodes and {dataset.stats.edges:,} edges"
            lines += [
                f"  {experiment.name} on {dataset.title}, with {graph}",
                f"    {experiment.protocol(dataset)}; seeds: {len(experiment.seeds)}",
                *(f"      {row}" for row in _rows(experiment, dataset, jobs)),
                *(f"    {name} {why}." for name, why in experiment.left_out(dataset).items()),
            ]
    lines += [f"  {reason}" for reason in plan.skipped]
    if refits := [job for key, job in jobs.items() if key not in pending]:
        lines.append(f"  Refitting the winners to predict: up to {duration(cpu_seconds(refits))}")
    return "\n".join([*lines, _total(jobs.values(), cores), ""])


def _understood(dataset: Dataset) -> list[str]:
    lines = assumptions(renamed(dataset.receipt, dataset.file_names))
    return [f"How {dataset.name} was read:", *(f"  {line}" for line in lines)] if lines else []


def _rows(experiment: AnyTask, dataset: Dataset, pending: Collection[str]) -> list[str]:
    by_seed = [experiment.jobs_of(dataset, seed) for seed in experiment.seeds]
    width, rows = max(map(len, experiment.specs(dataset))), []
    for method in experiment.specs(dataset):
        jobs = {job.key: job for each in by_seed for job in each[method] if job.key in pending}
        time, memory = duration(cpu_seconds(jobs.values())), gigabytes(_peak(jobs.values()))
        rows.append(f"{method:{width}}" + (f"{time:>9}{memory:>10}" if jobs else f"{'-':>9}"))
    return rows


def _total(jobs: Collection[Job], cores: int) -> str:
    wall = max([cpu_seconds(jobs) / cores, *(wall_seconds(job, cores) for job in jobs)])
    return (
        f"In all, with shared work counted once: {len(jobs):,} jobs, about {duration(wall)} on "
        f"{cores} core{'s' * (cores > 1)}, and {gigabytes(_peak(jobs))} for the largest."
    )


def _peak(jobs: Iterable[Job]) -> float:
    return max((job.cost.mem_mb for job in jobs), default=0)
