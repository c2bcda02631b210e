"""What Snakemake's directives cannot say. Each function here reaches into its objects."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from snakemake.jobs import Job as Scheduled

from graphchorus.steps.step import Job
from graphchorus.workflow.launcher import Launcher

LOGIN_MB = 1000
"""The most memory that a job may be expected to take on a login node."""


def tuned(
    workflow: Any, jobs: Mapping[str, Job], launcher: Launcher, counts_gpus: bool
) -> Callable[..., object]:
    """`workflow.execute`, with the settings that depend on the executor or suit many small jobs."""
    execute: Callable[..., object] = workflow.execute

    def tune_and_execute(*, executor_plugin: Any, **others: Any) -> object:
        settings, executor = workflow.scheduling_settings, executor_plugin.common_settings
        # Under a rate limit, each finished job leaves a timer that wakes the scheduler for good.
        limit = settings.max_jobs_per_timespan
        if limit and limit.max_jobs / limit.timespan >= 100:
            settings.max_jobs_per_timespan = None
        if executor.local_exec and not executor.dryrun_exec:
            # After each job, the scheduler goes through all the jobs that it considers.
            settings.subsample = settings.subsample or 8 + 2 * workflow.cores
            if counts_gpus and any(map(launcher.gpus, jobs.values())) and launcher.local_gpus:
                workflow.register_resource("gpu", len(launcher.local_gpus))
        return execute(executor_plugin=executor_plugin, **others)

    return tune_and_execute


def keep_out_of_the_queue(jobs: Mapping[str, Job], launcher: Launcher, seconds: float) -> None:
    """Run the jobs that take fewer seconds on the login node; `localrule` is for whole rules."""
    of_a_local_rule = Scheduled.is_local.fget

    def is_small(job: Job) -> bool:
        cost = job.cost
        fits = cost.mem_mb < LOGIN_MB and cost.threads == 1 and not launcher.gpus(job)
        return fits and cost.seconds < seconds

    def is_local(scheduled: Any) -> bool:
        job = jobs.get(scheduled.wildcards.get("key"))
        # One that has failed there may be larger than expected.
        return of_a_local_rule(scheduled) or bool(job and is_small(job) and scheduled.attempt == 1)

    Scheduled.is_local = property(is_local)


def share_through_the_cache(workflow: Any, rules: Iterable[Any]) -> None:
    """Let `--cache` mean these rules. With `cache: True`, they could never have a benchmark."""
    settings = workflow.workflow_settings
    settings.cache = list(settings.cache or (rule.name for rule in rules))
    for rule in workflow.rules:
        if rule.name in settings.cache:
            rule._benchmark = None
