"""A job: one run of one rule, named by a key of everything that its result depends on."""

import json
import shlex
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from graphchorus.methods.costs import Cost
from graphchorus.steps.keys import code_digest, digest
from graphchorus.steps.user_files import UserFile

RESULTS = "results"
STAGES = ("-P", "-m", "graphchorus.stages")
LIGHT = Cost(mem_mb=400, seconds=1)


class Artifact(NamedTuple):
    """One of a job's output files."""

    job: "Job"
    file: str

    def __str__(self) -> str:
        return f"{self.job.folder}/{self.file}"


@dataclass(frozen=True, eq=False)
class Job:
    rule: str
    stage: str
    """The module in `stages/` that does the work."""
    name: str
    """The start of its folder's name. Never a user's alias, so that studies share equal work."""
    subject: str
    """What it works on, for the console alone."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    inputs: Mapping[str, Artifact] = field(default_factory=dict)
    files: Mapping[str, UserFile] = field(default_factory=dict)
    alternatives: Mapping[str, Mapping[str, Artifact]] = field(default_factory=dict)
    """Further inputs for each method that the input `choice` may name. Only the winner's run."""
    modules: tuple[str, ...] | None = ()
    """The modules that the stage looks up by name; `None` if no code can change the result."""
    cost: Cost = LIGHT
    gpu: bool = False

    def __truediv__(self, file: str) -> Artifact:
        return Artifact(self, file)

    @property
    def code(self) -> tuple[str, ...]:
        """The modules that, with all that they import, decide its result."""
        return () if self.modules is None else (f"graphchorus.stages.{self.stage}", *self.modules)

    @cached_property
    def key(self) -> str:
        code = code_digest(*self.code) if self.code else None
        groups = {"": self.inputs, **self.alternatives}
        parents = {g: {name: str(a) for name, a in each.items()} for g, each in groups.items()}
        contents = {name: [f.sha256, Path(f.path).suffixes] for name, f in self.files.items()}
        return digest([self.rule, self.name, self.settings, code, parents, contents])

    @property
    def folder(self) -> str:
        return f"{RESULTS}/{self.rule}/{self.name}-{self.key}"

    @property
    def title(self) -> str:
        return f"{self.rule.replace('_', ' ')}: {self.subject}"

    def command(
        self, launcher: Sequence[str] = (sys.executable, *STAGES), gpus: Sequence[str] = ()
    ) -> str:
        """The start of its shell command. The spec is piped, being too long for an argument."""
        names = [*self.inputs, *next(iter(self.alternatives.values()), ())]
        spec = {"settings": self.settings, "inputs": names, "files": self.files, "gpus": gpus}
        return f"printf %s {shlex.quote(json.dumps(spec))} | {shlex.join([*launcher, self.stage])}"


def with_ancestors(jobs: Iterable[Job]) -> dict[str, Job]:
    """These jobs and all that they stand on, by key."""
    found: dict[str, Job] = {}
    pending = list(jobs)
    while pending:
        if (job := pending.pop()).key not in found:
            found[job.key] = job
            for inputs in (job.inputs, *job.alternatives.values()):
                pending += [artifact.job for artifact in inputs.values()]
    return found
