"""Showing one line of progress in place of Snakemake's text for every job."""

import logging
import shutil
from collections.abc import Mapping
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic
from typing import TextIO

from snakemake_interface_logger_plugins.common import LogEvent

from graphchorus.steps.step import Job
from graphchorus.workflow.dag import log_of
from graphchorus.workflow.progress import Progress

ROUTINE = {
    LogEvent.WORKFLOW_STARTED,
    LogEvent.RESOURCES_INFO,
    LogEvent.RUN_INFO,
    LogEvent.GROUP_INFO,
    LogEvent.JOB_INFO,
    LogEvent.JOB_STARTED,
    LogEvent.JOB_FINISHED,
    LogEvent.PROGRESS,
}
CHATTER = (
    "Using shell",
    "Conda environments: ignored",
    "Group jobs: inactive",
    "Activating conda environment",
    "Moving output file",
    "Symlinking output file",
    "Select jobs",
    "Job rate limit",
    "DAG of jobs will be updated",
    "Updating checkpoint",
    "Removing output files of failed job",
    "Exiting because a job execution failed",
    "RuleException:\nCalledProcessError",
    "WorkflowError:\nAt least one job",
)
"""How the other messages start that say nothing new, or quote a job's whole spec."""


def planned(jobs: Mapping[str, Job], logs: list[str]) -> Job | None:
    """The job that Snakemake knows by these logs, if it is one of the plan's."""
    return jobs.get(Path(logs[0]).parent.name.rpartition("-")[2]) if logs else None


class Display(logging.Filter):
    """A filter for Snakemake's console, which follows the jobs in the messages that it drops."""

    def __init__(self, jobs: Mapping[str, Job], stream: TextIO) -> None:
        super().__init__()
        self._jobs, self._stream = jobs, stream
        self._by_id: dict[int, Job] = {}
        self._progress: Progress | None = None
        self._lock, self._stopped, self._drawn = Lock(), Event(), False

    def start(self, progress: Progress) -> None:
        self._progress = progress
        Thread(target=self._draw_until_stopped, args=[progress], daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._stopped.set()
            self._write("")

    def filter(self, record: logging.LogRecord) -> bool:
        event, text = getattr(record, "event", None), str(record.msg)
        with self._lock:
            job = self._follow(event, record)
            if event == LogEvent.JOB_ERROR and job:
                # A cluster's executor may know why, as when a job ran out of time.
                lines = [f"Failed: {job.title} (see {log_of(job)})", vars(record)["rule_msg"]]
                self._write("".join(f"{line}\n" for line in lines if line))
                return False
            if event in ROUTINE or event == LogEvent.SHELLCMD or text.startswith(CHATTER):
                return False
            self._write("")
            return True

    def _follow(self, event: LogEvent | None, record: logging.LogRecord) -> Job | None:
        fields = vars(record)
        if event == LogEvent.JOB_INFO and (job := planned(self._jobs, fields["log"])):
            self._by_id[fields["jobid"]] = job
        job = self._by_id.get(fields.get("jobid", fields.get("job_id", -1)))
        if job and self._progress:
            match event:
                case LogEvent.JOB_INFO:
                    self._progress.start(job)
                case LogEvent.JOB_FINISHED:
                    self._progress.finish(job)
                case LogEvent.JOB_ERROR:
                    self._progress.fail(job)
        return job

    def _draw_until_stopped(self, progress: Progress) -> None:
        started, terminal = monotonic(), self._stream.isatty()
        # In a file, lines grow sparser as the run grows older.
        while not self._stopped.wait(1 if terminal else min(10 + (monotonic() - started) / 5, 600)):
            with self._lock:
                if not self._stopped.is_set():
                    width = shutil.get_terminal_size().columns - 1
                    self._write(progress.line()[:width] if terminal else f"{progress.line()}\n")
                    self._drawn = terminal

    def _write(self, text: str) -> None:
        """Write over the line of progress, if there is one."""
        self._stream.write("\r\x1b[K" * self._drawn + text)
        self._stream.flush()
        self._drawn = False
