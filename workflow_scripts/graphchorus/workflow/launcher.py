"""How each job of a run is started: forked, in an interpreter of its own, or in conda's."""

import shlex
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from graphchorus.common import locks
from graphchorus.steps.keys import PACKAGE, digest
from graphchorus.workflow import fork_client, fork_server
from graphchorus.workflow.saved_plan import JobSpec
from graphchorus.workflow.snakemake_state import SnakemakeState

LONG = 60
"""The expected seconds from which start-up no longer matters, and an exact benchmark does."""
RUN_JOB = ("-P", "-m", fork_client.RUN_JOB)


class Launcher:
    def __init__(self, state: SnakemakeState) -> None:
        self._state = state

    def command(self, plan: Path, job: JobSpec, condas_python: str = "python") -> str:
        """The start of a shell command, which `GPUS THREADS` completes."""
        state, start = self._state, [sys.executable, *RUN_JOB]
        # On other systems, some libraries are not safe to use after a fork.
        may_fork = state.plans and not state.dry_run and sys.platform == "linux"
        if state.uses_conda:
            start = ["env", f"PYTHONPATH={self._package_alone}", condas_python, *RUN_JOB]
        elif may_fork and not job.gpus and job.cost.seconds < LONG and job.cost.threads == 1:
            start = self._client
        return shlex.join([*start, str(plan), job.key, str(job.cost.threads)])

    @cached_property
    def _client(self) -> list[str]:
        return [sys.executable, "-I", "-S", fork_client.__file__, fork_server.start()]

    @cached_property
    def _package_alone(self) -> Path:
        """A folder that holds our package, without the libraries that are installed beside it."""
        folder = (locks.FOLDER / f"package-{digest(str(PACKAGE))}").absolute()
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (folder / PACKAGE.name).symlink_to(PACKAGE)
        return folder
