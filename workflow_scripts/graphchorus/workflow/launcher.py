"""How each job of a run is started: forked, in an interpreter of its own, or in conda's."""

import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from graphchorus.common import locks
from graphchorus.steps.keys import PACKAGE, digest
from graphchorus.workflow import fork_client, fork_server
from graphchorus.workflow.jobs import Job
from graphchorus.workflow.saved_plan import JobSpec
from graphchorus.workflow.snakemake_state import SnakemakeState

LONG = 60
"""The expected seconds from which start-up no longer matters, and an exact benchmark does."""
RUN_JOB = ("-P", "-m", fork_client.RUN_JOB)
USUAL = (
    *("graphchorus.steps.encoding", "graphchorus.steps.running", "graphchorus.steps.views"),
    *("graphchorus.workflow.saved_plan", "numba.core.registry", "lightgbm"),
)
"""The modules that several jobs of a new study nearly always import."""


class Launcher:
    def __init__(self, state: SnakemakeState) -> None:
        self._state = state

    def command(self, plan: Path, job: JobSpec, condas_python: str = "python") -> str:
        """The start of a shell command, which `GPUS THREADS` completes."""
        state, start = self._state, [sys.executable, *RUN_JOB]
        if state.uses_conda:
            start = ["env", f"PYTHONPATH={self._package_alone}", condas_python, *RUN_JOB]
        elif self._forks(job):
            start = [sys.executable, "-I", "-S", fork_client.__file__, self._server]
        return shlex.join([*start, str(plan), job.key, str(job.cost.threads)])

    def warm_up(self) -> None:
        """Have another core import the usual modules while this one plans."""
        if self._may_fork:
            self._server = fork_server.start(USUAL)

    def expect(self, jobs: Iterable[tuple[JobSpec, Job]]) -> None:
        """Import torch once, and not also in the first two jobs that need it."""
        if any(job.last.gpu and self._forks(spec) for spec, job in jobs) and self._state.local:
            fork_server.expect(self._server, ["torch"])

    @property
    def _may_fork(self) -> bool:
        state = self._state
        # On other systems, some libraries are not safe to use after a fork.
        return state.plans and not (state.dry_run or state.uses_conda) and sys.platform == "linux"

    def _forks(self, job: JobSpec) -> bool:
        return self._may_fork and not job.gpus and job.cost.seconds < LONG and job.cost.threads == 1

    @cached_property
    def _server(self) -> str:
        return fork_server.start()

    @cached_property
    def _package_alone(self) -> Path:
        """A folder that holds our package, without the libraries that are installed beside it."""
        folder = (locks.FOLDER / f"package-{digest(str(PACKAGE))}").absolute()
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (folder / PACKAGE.name).symlink_to(PACKAGE)
        return folder
