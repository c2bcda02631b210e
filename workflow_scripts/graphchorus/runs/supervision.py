"""All that surrounds Snakemake's scheduling of a study. `rules/handlers.smk` connects it."""

import logging
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from snakemake.exceptions import LockException
from snakemake.logging import logger
from snakemake.settings.enums import RerunTrigger

from graphchorus.common.errors import InputError, explain
from graphchorus.common.progress import PAUSE
from graphchorus.runs import console
from graphchorus.runs.checks import check_before_jobs, read_listed_files
from graphchorus.runs.display import Display, planned
from graphchorus.stages.performing import DONE
from graphchorus.steps.step import Job
from graphchorus.workflow.dag import inputs_of, log_of
from graphchorus.workflow.estimates import outline, with_refits
from graphchorus.workflow.memory import machine_mb, shortage
from graphchorus.workflow.partial_report import Salvage
from graphchorus.workflow.plan import Plan
from graphchorus.workflow.progress import Progress
from graphchorus.workflow.repair import files_to_redo
from graphchorus.workflow.run_lock import SILENCE, holding


class Supervisor:
    def __init__(
        self, workflow: Any, values: Mapping[str, Any], plan: Plan, command: Callable[[Job], str]
    ) -> None:
        self._workflow, self._values, self._plan, self._command = workflow, values, plan, command
        self._display = Display(plan.jobs, sys.stderr)
        self._local = True

    def around(self, execute: Callable[..., object]) -> Callable[..., None]:
        """Snakemake has no handler for before it decides what to run, nor for a dry run."""

        def supervised(*, executor_plugin: Any, **settings: Any) -> None:
            executor = executor_plugin.common_settings
            dry = executor.dryrun_exec
            # In a dry run, only `--jobs` shows that the study is meant for a cluster.
            self._local = executor.local_exec and not (dry and self._workflow.nodes)
            with _plain_exits(), nullcontext() if dry else holding(), closing(self._display):
                self._configure(dry)
                execute(executor_plugin=executor_plugin, **settings)
            with suppress(BrokenPipeError):
                self._conclude(dry)

        return supervised

    def start(self) -> None:
        """Say what the run will take, and raise `InputError` if this machine has too little."""
        workflow = self._workflow
        if not (pending := self._planned(workflow.dag.needrun_jobs())):
            return
        print(outline(self._plan, pending, self._cores), flush=True)
        if not workflow.touch and (problem := self._shortage(pending)):
            raise InputError(problem)
        if not self._wants_snakemakes_text and not self._quiet_about("progress", "all"):
            self._display.start(Progress(pending, self._cores))

    def report_failure(self) -> None:
        """Write a partial report where one is possible, and say what failed."""
        self._display.close()
        workflow, folder = self._workflow, Path(self._plan.report_folder)
        scheduler = workflow.scheduler
        jobs = [each for job in scheduler.failed for each in (job if job.is_group() else [job])]
        failed = {k: j for k, j in self._planned(jobs).items() if DONE not in console.log_lines(j)}
        salvage = Salvage(self._values, self._plan, failed, self._local)
        interrupted = scheduler.running or scheduler.open_jobs
        possible = failed and self._wants_report and not interrupted and not console.disk_is_full()
        try:
            if partial := possible and salvage.write_report(self._run):
                print(console.headline(folder), flush=True)
        finally:
            for failure in console.failures(salvage.failed.values()):
                print(failure, file=sys.stderr)
        if (folder / "summary.md").exists():
            state = "is PARTIAL" if partial else "may be an earlier run's"
            print(f"The report in {folder} {state}. The next run does the rest.", file=sys.stderr)

    def _conclude(self, dry: bool) -> None:
        if dry:
            if jobs := self._planned(self._workflow.dag.needrun_jobs(exclude_finished=False)):
                print(f"\n{outline(self._plan, jobs, self._cores)}{self._shortage(jobs) or ''}")
        elif self._wants_report and Path(self._plan.summary.files[0]).exists():
            print(console.headline(Path(self._plan.report_folder)))

    def _configure(self, dry: bool) -> None:
        workflow = self._workflow
        check_before_jobs(self._plan)
        if not dry:
            read_listed_files(self._plan)
        if self._local and "mem_mb" not in workflow.global_resources:
            workflow.register_resource("mem_mb", machine_mb())
        workflow.execution_settings.keep_going = True
        # Snakemake would also redo a job that finished after it died. Seals know better.
        workflow.execution_settings.ignore_incomplete = True
        # Keys decide every rerun. A new rule text would otherwise cost even the downloads.
        workflow.dag_settings.rerun_triggers = frozenset({RerunTrigger.MTIME})
        redo = map(str, files_to_redo(self._plan))
        workflow.dag_settings.forcerun = {*workflow.dag_settings.forcerun, *redo}
        sys.stdout.flush()
        if not dry and not self._wants_snakemakes_text:
            # On a full disk, every line that the log file refuses would bring a traceback.
            logging.raiseExceptions = False
            for handler in logger.handlers:
                if handler.name == "DefaultStreamHandler":
                    handler.filters.insert(0, self._display)

    def _run(self, job: Job, outputs: list[Path]) -> bool:
        """Run a job here, as its rule would."""
        if job.cost.seconds >= PAUSE or job.rule == "summarise":
            print(f"Towards a partial report | {job.title}", flush=True)
        arguments = shlex.join(map(str, [*inputs_of(job).values(), *outputs]))
        log_of(job).parent.mkdir(parents=True, exist_ok=True)
        with log_of(job).open("w") as log:
            script = f"{self._command(job)} {arguments}".encode()
            return subprocess.run(["sh"], input=script, stdout=log, stderr=log).returncode == 0

    def _shortage(self, pending: Mapping[str, Job]) -> str | None:
        if not self._local:
            return None
        budget = self._workflow.global_resources["mem_mb"].value
        return shortage(with_refits(pending).values(), budget)

    def _planned(self, jobs: Iterable[Any]) -> dict[str, Job]:
        found = (planned(self._plan.jobs, job.log) for job in jobs)
        return {job.key: job for job in found if job}

    def _quiet_about(self, *kinds: str) -> bool:
        return any(
            kind.name.lower() in kinds for kind in self._workflow.output_settings.quiet or ()
        )

    @property
    def _wants_report(self) -> bool:
        return self._plan.summary.job.key in self._planned(self._workflow.dag.jobs)

    @property
    def _wants_snakemakes_text(self) -> bool:
        asked = self._workflow.output_settings
        detail = asked.verbose or asked.printshellcmds or asked.show_failed_logs
        return bool(detail or self._workflow.execution_settings.no_hooks)

    @property
    def _cores(self) -> int:
        """On a cluster, how many jobs may run at once."""
        settings = self._workflow.resource_settings
        return int(min(settings.cores if self._local else settings.nodes, len(self._plan.jobs)))


@contextmanager
def _plain_exits() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")
    except LockException:
        sys.exit(
            "Error: Another run is alive in this folder, so the locks on files that this one needs "
            f"stay. Wait for it to end, or for {SILENCE} s if it died on another host. If it was "
            "another workflow's and was killed, add `--unlock` once."
        )
    except OSError as error:
        sys.exit(f"Error: {explain(error)}")
