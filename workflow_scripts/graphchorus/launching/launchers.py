"""How each job of a run is started."""

import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from graphchorus.launching import warm
from graphchorus.study.devices import wants_gpu
from graphchorus.study.jobs import Job

LONG = 60
"""The expected seconds from which start-up no longer matters, and an exact benchmark does."""


@dataclass
class Launcher:
    device: str
    may_fork: Callable[[], bool]
    """Whether this process runs many jobs, so that a warm process would pay."""

    def command(self, job: Job) -> str:
        short = job.cost.seconds < LONG and job.cost.threads == 1
        # Elsewhere, system libraries are not safe to use after a fork.
        forks = self.may_fork() and sys.platform == "linux"
        if forks and short and not (job.gpu and wants_gpu(self.device)):
            return job.command_with(self._client)
        return job.command

    @cached_property
    def _client(self) -> str:
        client = str(Path(__file__).with_name("client.py"))
        return shlex.join([sys.executable, "-I", "-S", client, warm.start()])


class Ticket(dict[str, str]):
    """A job as a rule's parameter. All that Snakemake's cache hashes of it is its key."""

    def __init__(self, job: Job, launcher: Launcher) -> None:
        super().__init__(key=job.key)
        self._job, self._launcher = job, launcher
        self.title = job.title

    @property
    def command(self) -> str:
        return self._launcher.command(self._job)
