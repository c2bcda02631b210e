"""Dealing a plan's steps into jobs. Which steps share a job has no effect on their results."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from graphchorus.methods.costs import Cost
from graphchorus.steps.checksums import CHECKSUMS
from graphchorus.steps.fitting import ScorePairs
from graphchorus.steps.running import parents_of, winner_of
from graphchorus.steps.shards import is_shard
from graphchorus.steps.step import Step
from graphchorus.steps.stores import Store
from graphchorus.workflow.job_log import LOG

LOCAL_SECONDS, CLUSTER_SECONDS = 10, 120
"""The expected CPU time up to which steps share a job. A queue makes each job dearer."""


@dataclass(frozen=True, eq=False)
class Job:
    """Steps of one rule and method. Snakemake knows it by the last, which ends only after all."""

    steps: Sequence[Step]

    @property
    def last(self) -> Step:
        return self.steps[-1]

    @property
    def key(self) -> str:
        return self.last.key

    @property
    def output(self) -> str:
        return f"{self.last.folder}/{CHECKSUMS}"

    @property
    def log(self) -> Path:
        return Path(self.last.folder, LOG)

    @property
    def title(self) -> str:
        return self.last.title + f" (and {len(self.steps) - 1} more)" * (len(self.steps) > 1)

    @cached_property
    def cost(self) -> Cost:
        mem_mb, seconds, threads = zip(*(step.cost for step in self.steps), strict=True)
        return Cost(max(mem_mb), sum(seconds), max(threads))


class Jobs(dict[str, Job]):
    """The job of each step, by the step's key."""

    @classmethod
    def one_a_step(cls, steps: Mapping[str, Step]) -> "Jobs":
        return cls({key: Job([step]) for key, step in steps.items()})

    @classmethod
    def shared(
        cls,
        steps: Mapping[str, Step],
        goals: Iterable[Step],
        store: Store,
        seconds: float,
        device_for: Callable[[Step], str],
    ) -> "Jobs":
        """Of the `steps`, parents first, those that the `goals` still need share jobs."""
        jobs, depths, reasons = cls.one_a_step(steps), dict[str, int](), _reasons(goals, store)
        alike = defaultdict(list)
        for key, step in steps.items():
            # Steps of equal depth cannot stand on each other, so the jobs form no circle.
            depths[key] = 1 + max((depths[parent.key] for parent in step.parents), default=0)
            alone = step.alternatives or step.stage == "choose_method" or is_shard(step)
            if key in reasons and not alone:
                kind = (step.stage, step.name, depths[key], device_for(step), step.cost.threads)
                alike[kind, frozenset(reasons[key])].append(step)
        for group in alike.values():
            for job in _filled(group, seconds):
                jobs |= {step.key: job for step in job.steps}
        return jobs

    def of(self, steps: Iterable[Step]) -> dict[str, Job]:
        """Their jobs, by the jobs' own keys."""
        return {self[step.key].key: self[step.key] for step in steps}


def _reasons(goals: Iterable[Step], store: Store) -> dict[str, set[tuple[str, ...]]]:
    """For each missing step, which goals need it, and under which winner.

    Only steps with the same reasons share a job, so that none runs in vain, and a failed refit
    holds up no evaluation.
    """
    found: dict[str, set[tuple[str, ...]]] = defaultdict(set)

    def visit(step: Step, reason: tuple[str, ...]) -> None:
        for parent in step.inputs:
            need(parent.step, reason)
        winner = winner_of(step, store)
        for name, option in step.alternatives.options.items() if step.alternatives else ():
            for parent in option if winner in (None, name) else ():
                need(parent.step, (reason[0], step.key, name))

    def need(step: Step, reason: tuple[str, ...]) -> None:
        if reason not in found.get(step.key, ()) and not store.has(step):
            found[step.key].add(reason)
            visit(step, reason)

    for goal in goals:
        visit(goal, (goal.key,))
    return {key: {r for r in own if len(r) == 1 or r[:1] not in own} for key, own in found.items()}


def _filled(steps: Sequence[Step], seconds: float) -> Iterator[Job]:
    """A model scores all its sets of pairs in one job, however long that takes."""
    units: dict[object, list[Step]] = defaultdict(list)
    for step in steps:
        units[_model_of(step) if isinstance(step, ScorePairs) else step.key].append(step)
    job: list[Step] = []
    for unit in units.values():
        if job and Job([*job, *unit]).cost.seconds > seconds:
            yield Job(job)
            job = []
        job += unit
    yield Job(job)


def _model_of(step: ScorePairs) -> object:
    fitted = [step.model] if step.model else step.needs.values()
    return repr(step.method), step.seed, str(step.graph), *map(str, fitted)


def read_by(job: Job, jobs: Jobs, store: Store) -> list[str]:
    """The outputs of the jobs that it is sure to read."""
    parents = (parent for step in job.steps for parent in parents_of(step, store))
    return [each.output for each in jobs.of(parents).values()]
