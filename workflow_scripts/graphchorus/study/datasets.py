"""A study's datasets: their facts, and the jobs that bring them in."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from graphchorus.data.builtin.catalogue import Builtin, catalogue
from graphchorus.data.facts import Facts
from graphchorus.data.reading.source import FileSource
from graphchorus.data.sources import BuiltinSource, parse_source
from graphchorus.errors import InputError
from graphchorus.files import load_json, save_json
from graphchorus.methods.base import Cost
from graphchorus.study.jobs import Artifact, Job, detach_files


@dataclass(frozen=True)
class Dataset:
    name: str
    facts: Facts
    job: Job
    """The job that imports it."""
    builtin: Builtin | None = None

    @property
    def graph(self) -> dict[str, Artifact]:
        """The inputs of a job that loads the whole graph, ids and labels included."""
        files = {"graph": "about.json", "annotations": "annotations.npz", "network": "network.npz"}
        return {name: self.job / file for name, file in files.items()}

    @property
    def title(self) -> str:
        return f"{self.name} (synthetic)" if self.builtin and self.builtin.synthetic else self.name


def plan_dataset(name: str, entry: dict[str, Any]) -> Dataset:
    source = parse_source(entry, f"datasets.{name}")
    if isinstance(source, BuiltinSource):
        return _builtin(name, catalogue()[source.builtin])
    return _from_files(name, source)


def _builtin(name: str, builtin: Builtin) -> Dataset:
    download = Job(
        "download",
        "download",
        builtin.name,
        builtin.name,
        {"builtin": builtin.name, "checksums": [file.sha256 for file in builtin.files]},
        modules=None,
    )
    job = Job(
        "import_graph",
        "import_builtin",
        builtin.name,
        name,
        {"format": builtin.format, "paths": [file.path for file in builtin.files]},
        {"files": download / "files"} if builtin.files else {},
        modules=(f"graphchorus.data.builtin.{builtin.format}",),
        cost=Cost.for_size(builtin.facts),
    )
    return Dataset(name, builtin.facts, job, builtin)


def _from_files(name: str, source: FileSource) -> Dataset:
    settings, files = detach_files(source, f"datasets.{name}")
    megabytes = sum(Path(file.path).stat().st_size for file in files.values()) // 2**20
    cost = Cost(mem_mb=1000 + 100 * megabytes, minutes=10 + megabytes // 10)
    job = Job("import_graph", "import_files", "files", name, settings, files=files, cost=cost)
    # The job's key covers the files' content, so its folder can keep their facts between runs.
    if not (cached := Path(job.folder, "facts.json")).exists():
        from graphchorus.data.reading.reader import read_files

        try:
            save_json(cached, asdict(read_files(source).facts()))
        except InputError as error:
            raise InputError(f"datasets.{name}: {error}") from None
    return Dataset(name, Facts(**load_json(cached)), job)
