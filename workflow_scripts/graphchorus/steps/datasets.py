"""A study's datasets: their facts, and the jobs that bring them in."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from graphchorus.common.errors import InputError
from graphchorus.common.files import remembered
from graphchorus.graph.stats import GraphStats
from graphchorus.io.builtin.catalogue import Builtin, catalogue
from graphchorus.io.reading.source import FileSource
from graphchorus.io.sources import BuiltinSource, Requests, parse_source
from graphchorus.methods.costs import Cost
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.steps.keys import code_digest
from graphchorus.steps.step import Artifact, Job
from graphchorus.steps.user_files import UserFile, detach_files, user_files
from graphchorus.steps.views import Problem
from graphchorus.tasks.links.time_split import splits_by_time


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    stats: GraphStats
    job: Job
    """The job that imports it."""
    builtin: Builtin | None
    requests: Mapping[str, UserFile]
    candidates_per_node: int
    splits_by_time: bool = False
    receipt: Mapping[str, Any] = field(default_factory=dict)

    @property
    def file_names(self) -> dict[str, str]:
        return {key: Path(file.path).name for key, file in self.job.files.items()}

    @property
    def title(self) -> str:
        return f"{self.name} (synthetic)" if self.builtin and self.builtin.synthetic else self.name

    @property
    def sources(self) -> tuple[str, ...]:
        """What marks it as the same data in another study."""
        return (self.builtin.name,) if self.builtin else self.job.files["edges"].identity

    @property
    def graph(self) -> dict[str, Artifact]:
        """The inputs of a job that loads the whole graph, ids and labels included."""
        files = {"graph": "about.json", "annotations": "annotations.npz", "network": "network.npz"}
        return {name: self.job / file for name, file in files.items()}

    def whole(self, seed: int) -> Problem:
        """The final view, which sees every edge."""
        subject = f"all of {self.name}, seed {seed}"
        proposer = Candidates(per_node=self.candidates_per_node)
        return Problem(subject, self.stats, seed, self.job / "network.npz", proposer=proposer)

    def listed(self, key: str) -> Artifact | None:
        """The user's `pairs` or `only_nodes`, read early, so that a typo costs no training."""
        if key not in self.requests:
            return None
        files, subject = {key: self.requests[key]}, f"{key} of {self.name}"
        return Job("read_list", "read_list", key, subject, {}, self.graph, files) / "list.npz"


def plan_dataset(name: str, entry: dict[str, Any], candidates_per_node: int) -> Dataset:
    source = parse_source(entry, where := f"datasets.{name}")
    requests = user_files({key: getattr(source, key) for key in Requests.model_fields}, where)
    if isinstance(source, BuiltinSource):
        builtin = catalogue()[source.builtin]
        job = _import_builtin(name, builtin)
        return Dataset(name, builtin.stats, job, builtin, requests, candidates_per_node)
    job = _import_files(name, source)
    stats, by_time, receipt = _stats(source, job, where)
    return Dataset(name, stats, job, None, requests, candidates_per_node, by_time, receipt)


def _import_builtin(name: str, builtin: Builtin) -> Job:
    download = Job(
        "download",
        "download",
        builtin.name,
        builtin.name,
        {"builtin": builtin.name, "checksums": [file.sha256 for file in builtin.files]},
        modules=None,
    )
    return Job(
        "import_graph",
        "import_builtin",
        builtin.name,
        name,
        {"format": builtin.format, "paths": [file.path for file in builtin.files]},
        {"files": download / "files"} if builtin.files else {},
        modules=(f"graphchorus.io.builtin.{builtin.format}",),
        cost=Cost.for_size(builtin.stats),
    )


def _import_files(name: str, source: FileSource) -> Job:
    settings, files = detach_files(source, f"datasets.{name}")
    megabytes = sum(Path(file.path).stat().st_size for file in files.values()) // 2**20
    cost = Cost(mem_mb=400 + 60 * megabytes, seconds=1 + megabytes / 5)
    return Job("import_graph", "import_files", "files", name, settings, files=files, cost=cost)


def _stats(source: FileSource, job: Job, where: str) -> tuple[GraphStats, bool, dict[str, Any]]:
    """The graph's facts, whether it can be split by time, and its receipt."""
    # The job's key covers the files' content, so its folder can keep their facts between runs.
    cached = Path(job.folder, f"facts-{code_digest(__name__)}.json")

    def read() -> list[Any]:
        from graphchorus.io.reading.reader import read_files

        try:
            graph = read_files(source)
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
        return [asdict(graph.stats()), splits_by_time(graph), graph.receipt]

    stats, by_time, receipt = remembered(cached, read)
    return GraphStats(**stats), by_time, receipt
