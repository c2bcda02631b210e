"""What a run says and does around its jobs. `rules/handlers.smk` connects it to Snakemake."""

import logging
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import FrameType

from graphchorus.common.errors import InputError
from graphchorus.common.progress import PAUSE
from graphchorus.steps.step import Step
from graphchorus.workflow import console, devices
from graphchorus.workflow.display import LogHandler, key_in
from graphchorus.workflow.estimates import outline, with_refits
from graphchorus.workflow.failures import Failure, Failures, disk_is_full, paragraphs
from graphchorus.workflow.jobs import Job
from graphchorus.workflow.memory import machine_mb, shortage
from graphchorus.workflow.partial_report import PartialReport
from graphchorus.workflow.progress import Progress
from graphchorus.workflow.run_lock import claim
from graphchorus.workflow.study import Study


class Run:
    def __init__(self, study: Study) -> None:
        self._study, self._state, self._store = study, study.state, study.store
        self._started = self._interrupted = False

    def start(self) -> None:
        """Say what the run will take, and raise `InputError` if this machine has too little."""
        study, self._started = self._study, True
        if not (pending := self._jobs(needed=True)):
            return
        if self._state.local:
            devices.require_device(study.plan.config.device)
        steps = with_refits(pending, self._store).values()
        report = (
            [study.plan.report_folder] if any(s in study.plan.publications for s in steps) else []
        )
        claim(study.sign, [*(step.key for step in steps), *report])
        print(outline(study.plan, study.jobs, pending, self._store, self._cores), flush=True)
        if not self._state.only_touches and (problem := self._shortage(pending)):
            raise InputError(problem)
        study.launcher.expect((study.spec(job.key), job) for job in pending)
        study.save()
        # A log then shows that its job was tried in this run.
        for job in study.jobs.of(steps).values():
            job.log.unlink(missing_ok=True)
        signal.signal(signal.SIGINT, self._interrupt)
        # On a full disk, every line that the log file refuses would bring a traceback.
        logging.raiseExceptions = False
        if LogHandler.current:
            LogHandler.current.follow(Progress(study.jobs, pending, self._store, self._cores))

    def succeed(self) -> None:
        self._stop_the_display()
        if self._wants_report:
            with suppress(BrokenPipeError):
                print(console.headline(Path(self._study.plan.report_folder)), flush=True)

    def fail(self) -> None:
        """Write a partial report where one is possible, and say what failed."""
        self._stop_the_display()
        plan, store, failed = self._study.plan, self._store, {}
        jobs = [job for job in self._jobs(needed=True) if not self._is_done(job)]
        for job in [job for job in jobs if job.log.exists() and not self._interrupted]:
            step = next((step for step in job.steps if not store.has(step)), job.last)
            failed[step.key] = Failure(step, job.log)
        report = PartialReport(plan, failed, self._state.local)
        possible = failed and self._wants_report and self._all_were_tried(jobs)
        try:
            if partial := possible and not disk_is_full() and report.write(self._run):
                print(console.headline(Path(plan.report_folder)), flush=True)
        finally:
            print(*paragraphs(report.failed.values()), sep="\n", file=sys.stderr)
        if Path(folder := plan.report_folder, "summary.md").exists():
            state = "is PARTIAL" if partial else "may be an earlier run's"
            print(f"The report in {folder} {state}. The next run does the rest.", file=sys.stderr)

    def conclude(self) -> None:
        """At exit: Snakemake calls no handler in a dry run, nor when it has nothing to do."""
        study = self._study
        if self._started or not self._state.executes:
            return
        if not self._state.dry_run:
            if Path(study.plan.summary.stamp).exists():
                self.succeed()
        elif pending := self._jobs(needed=True):
            with suppress(BrokenPipeError):
                text = outline(study.plan, study.jobs, pending, self._store, self._cores)
                print(f"\n{text}{self._shortage(pending) or ''}", flush=True)

    def _run(self, step: Step) -> Failure | None:
        """Run a step here, as its rule would."""
        if step.cost.seconds >= PAUSE or step.stage == "summarise":
            print(f"Towards a partial report | {step.title}", flush=True)
        (path := Job([step]).log).parent.mkdir(parents=True, exist_ok=True)
        with path.open("w") as log:
            done = subprocess.run(self._study.command_for(step), shell=True, stdout=log, stderr=log)
        return Failure(step, path) if done.returncode else None

    def _is_done(self, job: Job) -> bool:
        if job.last in self._study.plan.publications:
            return Path(self._study.publication(job.last.name).stamp).exists()
        return self._store.has(job.last)

    def _all_were_tried(self, unfinished: list[Job]) -> bool:
        """Whether each waits for a failed job. If not, the run was stopped."""
        tried = {s.key: Failure(s, j.log) for j in unfinished if j.log.exists() for s in j.steps}
        stuck = Failures(tried, self._store)
        waiting = [job for job in unfinished if not stuck.behind(*job.steps)]
        # A shared job holds up those that read any of its steps.
        while held := [job for job in unfinished if job.key not in tried and job not in waiting]:
            tried |= {s.key: Failure(s, job.log) for job in held for s in job.steps}
            stuck = Failures(tried, self._store)
            waiting = [job for job in waiting if not stuck.behind(*job.steps)]
        return not waiting

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        self._interrupted = True
        signal.default_int_handler(number, frame)

    def _stop_the_display(self) -> None:
        if LogHandler.current:
            LogHandler.current.stop()

    def _shortage(self, pending: list[Job]) -> str | None:
        budget = self._state.limit("mem_mb") or machine_mb()
        return (
            shortage(with_refits(pending, self._store).values(), budget)
            if self._state.local
            else None
        )

    def _jobs(self, needed: bool) -> list[Job]:
        jobs = self._study.jobs
        return [jobs[key] for key in map(key_in, self._state.logs_of_jobs(needed)) if key in jobs]

    @property
    def _wants_report(self) -> bool:
        return any(job.last is self._study.plan.summary for job in self._jobs(needed=False))

    @property
    def _cores(self) -> int:
        return int(min(self._state.slots, len(self._study.jobs)))
