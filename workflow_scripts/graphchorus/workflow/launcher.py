"""How each job of a run is started: forked, in an interpreter of its own, or in conda's."""

import shlex
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from graphchorus.common import locks
from graphchorus.common.errors import InputError
from graphchorus.launching import warm
from graphchorus.stages.performing import FAILED
from graphchorus.steps.keys import PACKAGE, digest, edited
from graphchorus.steps.step import STAGES, Job
from graphchorus.study import devices

LONG = 60
"""The expected seconds from which start-up no longer matters, and an exact benchmark does."""


def uses_conda(workflow: Any) -> bool:
    return any(each.name == "CONDA" for each in workflow.deployment_settings.deployment_method)


class Launcher:
    """Snakemake picks its executor after reading the rules, so nothing here is decided early."""

    def __init__(self, workflow: Any, device: str) -> None:
        if device == "cuda" and uses_conda(workflow):
            raise InputError(
                "device: got 'cuda', but the conda environment has torch for CPUs only. "
                "Set it to auto or cpu, or leave out `--sdm conda`."
            )
        self._workflow, self._device = workflow, device

    @property
    def local_gpus(self) -> tuple[str, ...]:
        """Those that this run shares out. A cluster hands out its own."""
        return devices.local_gpus() if self._is_local else ()

    @property
    def _is_local(self) -> bool:
        workflow = self._workflow
        return bool(workflow.is_main_process and workflow.local_exec and not uses_conda(workflow))

    def gpus(self, job: Job) -> int:
        # A login node says nothing of a cluster's GPUs, so there `auto` means the CPU.
        may = job.gpu and (self._device == "cuda" or self._is_local)
        return int(may and devices.wants_gpu(self._device, job.cost.seconds))

    def command(self, job: Job) -> str:
        """The start of a rule's shell command, which `GPUS INPUT... OUTPUT...` completes."""
        return self._command(job, "python")

    def standalone(self, job: Job) -> str:
        """The start of a command to run here without a rule; `INPUT... OUTPUT...` completes it."""
        python = "python"
        if uses_conda(self._workflow):
            python = f"{next(iter(self._workflow.dag.conda_envs.values())).address}/bin/python"
        return f"{self._command(job, python)} {int(bool(self.gpus(job) and self.local_gpus))}"

    def _command(self, job: Job, condas_python: str) -> str:
        if self._workflow.dryrun:
            return job.command()
        if changed := edited(*job.code):
            reason = f"{FAILED}{changed[0]} changed during the run. Start the run again."
            return shlex.join(["sh", "-c", 'echo "$0"; exit 1', reason])
        if uses_conda(self._workflow):
            return job.command(["env", f"PYTHONPATH={self._package_alone}", condas_python, *STAGES])
        if self.gpus(job):
            return job.command(gpus=self.local_gpus)
        # On other systems, some libraries are not safe to use after a fork.
        may_fork = self._workflow.is_main_process and sys.platform == "linux"
        if may_fork and job.cost.seconds < LONG and job.cost.threads == 1:
            return job.command(self._client)
        return job.command()

    @cached_property
    def _client(self) -> list[str]:
        client = Path(__file__).with_name("client.py")
        return [sys.executable, "-I", "-S", str(client), warm.start()]

    @cached_property
    def _package_alone(self) -> Path:
        """A folder that holds our package, without the libraries that are installed beside it."""
        folder = (locks.FOLDER / f"package-{digest(str(PACKAGE))}").absolute()
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (folder / PACKAGE.name).symlink_to(PACKAGE)
        return folder


class Ticket(dict[str, str]):
    """A job as a rule's parameter. All that Snakemake's `--cache` hashes of it is its key."""

    def __init__(self, job: Job, launcher: Launcher) -> None:
        super().__init__(key=job.key)
        self.title, self._job, self._launcher = job.title, job, launcher

    @property
    def command(self) -> str:
        return self._launcher.command(self._job)
