"""The product from Python. It runs in this process the very steps that the workflow would."""

from __future__ import annotations

import subprocess
import sys
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast, overload

from pydantic import Field

from graphchorus.common.errors import InputError
from graphchorus.common.settings import Settings
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Embedder, as_entry
from graphchorus.methods.registry import Registry
from graphchorus.methods.variants import Variants, with_names
from graphchorus.steps.datasets import given_dataset
from graphchorus.steps.running import Runner
from graphchorus.tasks.base.config import Effort, ExperimentConfig
from graphchorus.tasks.base.loading import load_model
from graphchorus.tasks.base.model import Model
from graphchorus.tasks.base.task import task_class
from graphchorus.tasks.edge_labels.model import EdgeModel
from graphchorus.tasks.links.model import LinkModel
from graphchorus.tasks.node_ranking.model import RankingModel
from graphchorus.tasks.nodes.model import NodeModel
from graphchorus.workflow.devices import Device, device_for, require_device

if TYPE_CHECKING:
    import pandas as pd

    from graphchorus.workflow.results import Results


def read_graph(edges: Any = None, **dataset_entry: Any) -> Graph:
    """Read a dataset entry of a config, such as `builtin="cora"` or `edges="links.csv"`.

    `edges` may also be a DataFrame, a NetworkX graph, a SciPy sparse matrix or PyG data, and
    `nodes` a DataFrame.
    """
    from graphchorus.io.objects import read_any
    from graphchorus.io.sources import BuiltinSource, parse_source

    if edges is not None:
        return read_any({"edges": edges, **dataset_entry})
    # In a notebook without widgets, the downloader's import of tqdm warns.
    with warnings.catch_warnings(action="ignore"):
        from graphchorus.io.builtin.loading import read_builtin

    source = cast(BuiltinSource, parse_source(dataset_entry))
    return read_builtin(source.builtin).seeking(source.positive)


@overload
def fit(graph: Graph, task: Literal["links"] = "links", *given: Any, **named: Any) -> LinkModel: ...
@overload
def fit(
    graph: Graph, task: Literal["nodes", "node_values"], *given: Any, **named: Any
) -> NodeModel: ...
@overload
def fit(graph: Graph, task: Literal["node_ranking"], *given: Any, **named: Any) -> RankingModel: ...
@overload
def fit(graph: Graph, task: Literal["edge_labels"], *given: Any, **named: Any) -> EdgeModel: ...
@overload
def fit(graph: Graph, task: str, *given: Any, **named: Any) -> Model: ...
def fit(
    graph: Graph,
    task: str = "links",
    method: object = "chorus",
    effort: str = "standard",
    seed: int = 0,
    device: str = "cpu",
    horizon: float | str | timedelta | None = None,
    relations: Sequence[str] | str | None = None,
    **parameters: Any,
) -> Model:
    """The final fit of a study that lists this method alone, with this seed."""
    options = _Options.parse({"effort": effort, "seed": seed, "device": device})
    named: dict[str, dict[str, Any]] = {}
    (name,) = cast(list[Any], with_names([method], named, "method"))
    keys = {
        k: own for k, own in (("horizon", horizon), ("relations", relations)) if own is not None
    }
    config = ExperimentConfig.parse({"task": task, "methods": [name], "seeds": [seed], **keys})
    if parameters:
        named[name] = named.get(name, {}) | parameters
    runner = _runner(options.device)
    dataset, variants = given_dataset(graph, runner), Variants.expand(named)
    experiment = task_class(task).for_fitting(config, options.effort, variants, dataset)
    for doubt in experiment.doubts(dataset):
        warnings.warn(doubt, stacklevel=2)
    saving = experiment.saving(dataset)
    fits = saving.alternatives
    assert fits is not None
    runner.run(*(a.step for a in fits.options[runner.value(fits.choice)["winner"]]))
    return saving.model(runner.value, "cuda" if device == "cuda" else "cpu")


def load(path: str | PathLike[str], methods: Iterable[object] = (), device: str = "cpu") -> Model:
    """A saved model. `methods` are the classes of your own that it holds, if any."""
    require_device(_Options.parse({"device": device}).device)
    several = methods if isinstance(methods, list | tuple | set) else [methods]
    model = load_model(path, several, "cuda" if device == "cuda" else "cpu")
    model.warm_up()
    return model


def evaluate(
    graph: Graph,
    task: str = "links",
    methods: Sequence[object] | None = None,
    effort: str = "standard",
    device: str = "cpu",
    **experiment: Any,
) -> Results:
    """Compare methods on held-out data. Any key of an experiment can be given, such as `seeds`."""
    from graphchorus.workflow.plan import Plan
    from graphchorus.workflow.results import Results

    options = _Options.parse({"effort": effort, "device": device})
    listed = {"task": task, "datasets": ["graph"], **experiment}
    study: dict[str, Any] = {
        "name": "evaluation",
        "effort": options.effort,
        "datasets": {"graph": {}},
        "experiments": {task: listed if methods is None else listed | {"methods": methods}},
        "embeddings": False,
        "predict": False,
    }
    return Results.of_plan(Plan(study, _runner(options.device), given={"graph": graph}))


def run(study: str | PathLike[str] | None = None, cores: int | str = "all") -> Results:
    """Run a config, or the default study, through the cached workflow in the working folder."""
    from graphchorus.workflow.loading import config_for_files, read_config, study_values
    from graphchorus.workflow.results import Results

    files = [] if study is None else [Path(study)]
    if files and files[0].suffix.lower() not in (".yaml", ".yml"):
        files = [config_for_files({"edges": str(study)})]
    name = study_values(read_config(files[0]) if files else {}, files)["name"]
    command = [
        sys.executable,
        "-P",
        "-m",
        "graphchorus",
        "run",
        *map(str, files),
        f"--cores={cores}",
    ]
    # A notebook shows only what passes through Python's own streams.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        lines = []
        for line in process.stdout or ():
            lines.append(line.decode(errors="replace"))
            print(lines[-1], end="", flush=True)
    if process.returncode:
        first = next((k for k, line in enumerate(lines) if line.startswith("Error")), -10)
        raise InputError("".join(lines[first:][:20]).removeprefix("Error: ").strip())
    return Results.of_folder(Path("reports", str(name)))


def embed(
    graph: Graph, method: object = "node2vec", seed: int = 0, device: str = "cpu", **parameters: Any
) -> pd.DataFrame:
    """Every node's vector, indexed by id."""
    return _embedder(graph, method, seed, device, parameters).vectors()


def embed_edges(
    graph: Graph, method: object = "dpbcne", seed: int = 0, device: str = "cpu", **parameters: Any
) -> pd.DataFrame:
    """Every edge's vector, indexed by its ends' ids: its own, or else the mean of its ends'."""
    return _embedder(graph, method, seed, device, parameters).edge_vectors()


def classify(
    graph: Graph, method: object = "gcn", seed: int = 0, device: str = "cpu", **parameters: Any
) -> pd.DataFrame:
    """Every node's `label`, then its calibrated probability of each class, indexed by id."""
    return fit(graph, "nodes", method, seed=seed, device=device, **parameters).class_scores()


def score_pairs(
    graph: Graph,
    pairs: Iterable[tuple[Any, Any]] | pd.DataFrame,
    method: object = "resource_allocation",
    seed: int = 0,
    device: str = "cpu",
    **parameters: Any,
) -> pd.DataFrame:
    """`source, target, score` for each pair of ids, in the order given; higher is likelier."""
    return fit(graph, "links", method, seed=seed, device=device, **parameters).score_pairs(pairs)


class _Options(Settings):
    effort: Effort = "standard"
    seed: int = Field(0, ge=0)
    device: Device


def _runner(device: str) -> Runner:
    require_device(device)
    return Runner(device_for=lambda step: device_for(step, device))


def _embedder(
    graph: Graph, method: object, seed: int, device: str, parameters: dict[str, Any]
) -> Model:
    entry: Any = as_entry({"method": method, **parameters})
    Registry().spec(entry, Embedder, str(entry["method"]))
    if isinstance(graph, Graph) and graph.rows is not None:
        # Vectors describe the whole graph, where a forecast's would favour its latest rows.
        graph = replace(graph, rows=None, relation_names=[])
    return fit(graph, "links", method, seed=seed, device=device, **parameters)
