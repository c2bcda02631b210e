"""A run's jobs on disk, so that neither a job nor a compute node plans the study again."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from graphchorus.common.errors import InputError
from graphchorus.common.files import atomic
from graphchorus.methods.costs import Cost


@dataclass(frozen=True)
class JobSpec:
    """All that a rule needs to know of a job."""

    key: str
    title: str
    cost: Cost
    gpus: int
    inputs: list[str]
    choice: dict[str, str] | None = None
    """The wildcards of the job that picks among its `alternatives`, if that is yet to run."""
    alternatives: dict[str, list[str]] = field(default_factory=dict)


def save_plan(path: Path, jobs: Iterable[tuple[JobSpec, dict[str, Any]]]) -> None:
    """Each job comes with the work that its own process reads."""
    with atomic(path) as partial, ZipFile(partial, "w") as archive:
        for spec, work in jobs:
            archive.writestr(spec.key, json.dumps([asdict(spec), work]))


def load_job(path: Path, key: str) -> tuple[JobSpec, dict[str, Any]]:
    try:
        with ZipFile(path) as archive:
            spec, work = json.loads(archive.read(key))
    except (FileNotFoundError, KeyError):
        raise InputError("The run that planned this job has ended. Start it again.") from None
    return JobSpec(**spec | {"cost": Cost(*spec["cost"])}), work
