"""A Snakemake logger plugin: one line of progress in place of the text for every job."""

import logging
import shutil
import sys
from pathlib import Path
from threading import Event, RLock, Thread
from time import monotonic
from typing import TYPE_CHECKING, ClassVar

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

if TYPE_CHECKING:
    from graphchorus.workflow.jobs import Job
    from graphchorus.workflow.progress import Progress

BEFORE_THE_JOBS = {LogEvent.WORKFLOW_STARTED, LogEvent.RESOURCES_INFO, LogEvent.RUN_INFO}
STARTING = (
    *("Assuming unrestricted shared", "Building DAG", "Conda environments: ignored"),
    *("Updating checkpoint", "Using shell"),
)
"""How the lines begin that Snakemake prints at every start."""


def key_in(log: str) -> str:
    return Path(log).parent.name.rpartition("-")[2]


class LogHandler(LogHandlerBase):
    """Until a run hands it its progress, and with `-p` or `--verbose`, it passes messages on."""

    current: ClassVar["LogHandler | None"] = None
    writes_to_stream = True
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        asked = self.common_settings
        self._in_full = asked.verbose or asked.printshellcmds or asked.show_failed_logs
        self._stream = sys.stdout if asked.stdout else sys.stderr
        self._progress: Progress | None = None
        self._by_id: dict[int, Job] = {}
        self._writing, self._stopped, self._drawn = RLock(), Event(), False
        LogHandler.current = self

    def follow(self, progress: "Progress") -> None:
        if not self._in_full:
            self._progress = progress
        if not self._in_full and not self.common_settings.quiet:
            Thread(target=self._draw_until_stopped, args=[progress], daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        self._write("")

    def emit(self, record: logging.LogRecord) -> None:
        event = getattr(record, "event", None)
        with self._writing:
            if self._progress is None:
                plain = self._in_full or self.common_settings.dryrun
                routine = event in BEFORE_THE_JOBS or record.getMessage().startswith(STARTING)
                if plain or not routine:
                    self._write(f"{self.format(record)}\n")
            elif (
                job := self._track(self._progress, event, record)
            ) and event == LogEvent.JOB_ERROR:
                # A cluster's executor may know why, as when a job ran out of time.
                lines = [f"Failed: {job.title} (see {job.log})", vars(record).get("rule_msg")]
                self._write("".join(f"{line}\n" for line in lines if line))
            elif record.levelno > logging.INFO and not self._only_repeats_a_failure(record):
                self._write(f"{self.format(record)}\n")

    def _only_repeats_a_failure(self, record: logging.LogRecord) -> bool:
        return any(
            words in record.getMessage()
            for words in ("CalledProcessError", "a job execution failed", "At least one job")
        )

    def _track(
        self, progress: "Progress", event: object, record: logging.LogRecord
    ) -> "Job | None":
        fields = vars(record)
        for log in fields["log"] if event == LogEvent.JOB_INFO else ():
            if job := progress.jobs.get(key_in(log)):
                self._by_id[fields["jobid"]] = job
        if job := self._by_id.get(fields.get("jobid", fields.get("job_id", -1))):
            match event:
                case LogEvent.JOB_INFO:
                    progress.start(job)
                case LogEvent.JOB_FINISHED:
                    progress.finish(job)
                case LogEvent.JOB_ERROR:
                    progress.fail(job)
        return job

    def _draw_until_stopped(self, progress: "Progress") -> None:
        started, terminal = monotonic(), self._stream.isatty()
        # In a file, lines grow sparser as the run grows older.
        while not self._stopped.wait(1 if terminal else min(10 + (monotonic() - started) / 5, 600)):
            with self._writing:
                if not self._stopped.is_set():
                    width = shutil.get_terminal_size().columns - 1
                    self._write(progress.line()[:width] if terminal else f"{progress.line()}\n")
                    self._drawn = terminal

    def _write(self, text: str) -> None:
        """Write over the line of progress, if there is one."""
        with self._writing:
            self._stream.write("\r\x1b[K" * self._drawn + text)
            self._stream.flush()
            self._drawn = False
