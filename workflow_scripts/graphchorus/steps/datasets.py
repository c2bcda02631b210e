"""A study's datasets: their statistics, and the steps that bring them in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.io.builtin.catalogue import Builtin, catalogue
from graphchorus.io.sources import BuiltinSource, Requests, parse_source
from graphchorus.methods.costs import Cost
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.steps.download import Download
from graphchorus.steps.embed_texts import AddSentences, EmbedTexts
from graphchorus.steps.given import GivenGraph
from graphchorus.steps.import_builtin import ImportBuiltin
from graphchorus.steps.import_files import ImportFiles
from graphchorus.steps.importing import ImportGraph
from graphchorus.steps.keys import is_absent
from graphchorus.steps.running import Runner
from graphchorus.steps.shards import Shards
from graphchorus.steps.step import Artifact
from graphchorus.steps.user_files import UserFile, user_files
from graphchorus.steps.views import View

USUAL_WIDTH, CHARACTERS_A_SECOND = 384, 15_000
"""Of a small sentence model, on one thread."""


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    stats: GraphStats
    step: ImportGraph
    structure: Artifact[Graph]
    graph: Artifact[Graph]
    """The structure with its names and labels, which no method is given."""
    runner: Runner
    """For the steps whose results planning needs."""
    builtin: Builtin | None = None
    receipt: Mapping[str, Any] = field(default_factory=dict)
    requests: Mapping[str, UserFile] = field(default_factory=dict)
    proposer: Candidates = field(default_factory=Candidates)
    shards: Shards = 1

    @property
    def title(self) -> str:
        return f"{self.name} (synthetic)" if self.builtin and self.builtin.synthetic else self.name

    @property
    def file_names(self) -> dict[str, str]:
        return {key: Path(file.path).name for key, file in self.step.files.items()}

    @property
    def sources(self) -> tuple[str, ...]:
        """What marks it as the same data in another study."""
        if edges := self.step.files.get("edges"):
            return edges.identity
        return (self.graph.content or self.step.name,)

    def whole(self, seed: int) -> View:
        """The final view, which sees every edge."""
        subject = f"all of {self.name}, seed {seed}"
        proposer = self.proposer.model_copy(update={"large": is_large(self.stats)})
        return View(
            subject, self.stats, seed, self.structure, proposer=proposer, shards=self.shards
        )


def plan_dataset(name: str, entry: dict[str, Any], runner: Runner, candidates: int) -> Dataset:
    source = parse_source(entry, where := f"datasets.{name}")
    requests = user_files({key: getattr(source, key) for key in Requests.model_fields}, where)
    if isinstance(source, BuiltinSource):
        dataset = _builtin(name, catalogue()[source.builtin], source.positive, runner)
    else:
        files = user_files(source.model_dump(), where)
        read = source.model_copy(update=dict.fromkeys(Requests.model_fields))
        megabytes = sum(Path(file.path).stat().st_size for file in files.values()) // 2**20
        cost = Cost(mem_mb=400 + 60 * megabytes, seconds=1 + megabytes / 5)
        step = ImportFiles(name="files", subject=name, source=read, files=files, cost=cost)
        try:
            dataset = _imported_now(name, step, runner)
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
    return replace(dataset, requests=requests, proposer=Candidates(per_node=candidates))


def given_dataset(
    graph: Graph, runner: Runner, name: str = "the graph", candidates: int | None = None
) -> Dataset:
    if not isinstance(graph, Graph):
        raise InputError(f"graph: got a {type(graph).__name__}. Read it with `read_graph` first.")
    # The graph of a model that was carried to it is a graph like any other for a new fit.
    fresh = replace(graph, origin=None, origin_nodes=None) if graph.origin else graph
    dataset = _imported_now(name, GivenGraph(name="files", value=fresh), runner)
    return replace(dataset, proposer=Candidates(per_node=candidates)) if candidates else dataset


def _imported_now(name: str, step: ImportGraph, runner: Runner) -> Dataset:
    """Planning needs its statistics. Knowing its content, a new reading of it retrains nothing."""
    about = runner.value(step.about)
    structure, graph = (
        replace(artifact, content=content)
        for artifact, content in zip((step.structure, step.graph), about["digests"], strict=True)
    )
    stats = GraphStats(**about["stats"])
    dataset = Dataset(name, stats, step, structure, graph, runner, receipt=about["receipt"])
    return _with_sentences(dataset, about["texts"]) if "texts" in about else dataset


def _with_sentences(dataset: Dataset, texts: Mapping[str, Any]) -> Dataset:
    """The sentence model runs in a job, so planning assumes its width."""
    if is_absent("sentence_transformers"):
        raise InputError(
            "text_model: it needs sentence-transformers. Run `pip install 'graphchorus[text]'`, "
            "or remove `text_model` for TF-IDF."
        )
    stats, width, folder = dataset.stats, USUAL_WIDTH * texts["columns"], Path(texts["model"])
    entries = stats.feature_entries + stats.nodes * width
    stats = replace(stats, features=stats.features + width, feature_entries=entries)
    contents = sorted(folder.rglob("[!.]*")) if folder.is_dir() else []
    files = {str(path.relative_to(folder)): path for path in contents if path.is_file()}
    embed = EmbedTexts(
        name="sentences",
        subject=dataset.name,
        graph=replace(dataset.graph, content=texts["digest"]),
        model=texts["model"],
        files=user_files(files, "text_model"),
        cost=Cost(1500 + entries // 50_000, 10 + texts["characters"] / CHARACTERS_A_SECOND),
    )
    added = AddSentences(
        name="sentences",
        subject=f"{dataset.name}, with its texts",
        read=dataset.graph,
        vectors=embed.vectors,
        cost=Cost.for_size(stats),
    )
    return replace(dataset, stats=stats, structure=added.structure, graph=added.graph)


def _builtin(name: str, builtin: Builtin, positive: str | None, runner: Runner) -> Dataset:
    checksums = [file.sha256 for file in builtin.files]
    download = Download(name=builtin.name, subject=builtin.name, checksums=checksums)
    step = ImportBuiltin(
        name=builtin.name,
        subject=name,
        reader=f"graphchorus.io.builtin.{builtin.format}",
        downloads=download.downloads if builtin.files else None,
        paths=[file.path for file in builtin.files],
        reading=builtin.arguments,
        positive=positive,
        cost=Cost.for_size(builtin.stats),
    )
    if positive is not None:
        # The catalogue has neither the classes' names nor their sizes.
        return replace(_imported_now(name, step, runner), builtin=builtin)
    return Dataset(name, builtin.stats, step, step.structure, step.graph, runner, builtin)
