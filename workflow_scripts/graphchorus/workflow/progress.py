"""How far a run has come, by the expected costs of its jobs."""

from collections.abc import Callable, Iterable
from time import monotonic

from graphchorus.common.units import duration
from graphchorus.steps.stores import Store
from graphchorus.workflow.estimates import cpu_seconds, wall_seconds, with_refits
from graphchorus.workflow.failures import Failure, Failures
from graphchorus.workflow.job_log import PROGRESS, log_lines
from graphchorus.workflow.jobs import Job, Jobs

TRUST = 0.1
"""After this share of the expected time, the pace seen counts as much as the pace expected."""


class Progress:
    def __init__(
        self,
        jobs: Jobs,
        pending: Iterable[Job],
        store: Store,
        cores: int,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self.jobs, self._store, self._cores, self._clock = jobs, store, cores, clock
        self._pending = {job.key: job for job in pending}
        """The jobs that are sure to run and have not ended."""
        self._left = jobs.of(with_refits(self._pending.values(), store).values())
        self._running: dict[str, tuple[Job, float]] = {}
        self._failed: dict[str, Job] = {}
        self._done: list[Job] = []
        self._expected = self._taken = 1 + TRUST * cpu_seconds(self._left.values())

    def start(self, job: Job) -> None:
        self._running[job.key] = job, self._clock()
        if job.key in self._failed:
            del self._failed[job.key]
            self._pending[job.key] = job
            self._review()
        self._left[job.key] = job

    def finish(self, job: Job) -> None:
        self._taken += self._clock() - self._running.pop(job.key)[1]
        self._expected += wall_seconds(job, self._cores)
        self._done.append(job)
        self._pending.pop(job.key, None)
        self._left.pop(job.key, None)
        if job.last.stage == "choose_method":
            self._review()

    def fail(self, job: Job) -> None:
        self._running.pop(job.key, None)
        self._failed[job.key] = job
        self._review()

    def line(self) -> str:
        pace, now = self._taken / self._expected, self._clock()
        shares = dict.fromkeys(self._left, 1.0)
        for key, (job, started) in self._running.items():
            shares[key] = max(0.1, 1 - (now - started) / pace / wall_seconds(job, self._cores))
        work = sum(shares[key] * job.cost.seconds for key, job in self._left.items())
        longest = [shares[key] * wall_seconds(job, self._cores) for key, job in self._left.items()]
        left = duration(pace * max([work / self._cores, *longest]))
        jobs = [*self._done, *self._left.values()]
        share = 1 - work / (cpu_seconds(jobs) or 1)
        failed = f", {len(self._failed)} failed" * bool(self._failed)
        count = f"{len(self._done)}/{len(jobs)} jobs{failed}"
        return " | ".join([f"{int(100 * share)}%, about {left} left", count, *self._doings()])

    def _review(self) -> None:
        """Count just the chosen winners' refits, and nothing that a failure rules out."""
        failed = {s.key: Failure(s, job.log) for job in self._failed.values() for s in job.steps}
        failures = Failures(failed, self._store)
        left = self.jobs.of(with_refits(self._pending.values(), self._store).values())
        self._left = {key: job for key, job in left.items() if not failures.behind(*job.steps)}

    def _doings(self) -> list[str]:
        """The running jobs' own progress lines, or else the title of the oldest."""
        jobs = [job for job, _ in self._running.values()]
        said = [(job, line) for job in jobs for line in log_lines(job.log)[-1:]]
        lines = [
            f"{job.last.name} {line.removeprefix(PROGRESS)}"
            for job, line in said
            if line.startswith(PROGRESS)
        ]
        return lines[:3] or [job.title for job in jobs[:1]]
