"""The product from Python. It runs in this process the very steps that the workflow would."""

from collections.abc import Iterable
from typing import Any, cast

import pandas as pd
from pydantic import Field

from graphchorus.common.errors import InputError
from graphchorus.common.settings import Settings
from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.loading import read_builtin
from graphchorus.io.reading.reader import read_files
from graphchorus.io.sources import BuiltinSource, parse_source
from graphchorus.methods.base import Embedder
from graphchorus.methods.registry import Registry
from graphchorus.methods.variants import Variants
from graphchorus.steps.datasets import given_dataset
from graphchorus.steps.running import Runner
from graphchorus.tasks.base.config import Effort, ExperimentConfig
from graphchorus.tasks.base.model import Model
from graphchorus.tasks.base.task import task_class
from graphchorus.tasks.links.model import LinkModel
from graphchorus.tasks.nodes.model import NodeModel
from graphchorus.workflow.devices import Device, device_for, require_device

__all__ = [
    "Graph",
    "InputError",
    "Model",
    "classify",
    "embed",
    "embed_edges",
    "fit",
    "read_graph",
    "score_pairs",
]


def read_graph(**dataset_entry: Any) -> Graph:
    """Read a dataset entry of a config, such as `builtin="cora"` or `edges="links.csv"`.

    `edges` and `nodes` may also be pandas frames.
    """
    frames = {key: each for key, each in dataset_entry.items() if isinstance(each, pd.DataFrame)}
    source = parse_source(
        dataset_entry | {k: f"the frame of {k}" for k in frames if k in ("edges", "nodes")}
    )
    if isinstance(source, BuiltinSource):
        return read_builtin(source.builtin)
    return read_files(source, frames)


def fit(
    graph: Graph,
    task: str = "links",
    method: str = "chorus",
    effort: str = "standard",
    seed: int = 0,
    device: str = "cpu",
    **parameters: Any,
) -> Model:
    """The final fit of a study that lists this method alone, with this seed."""
    given = {"method": method, "effort": effort, "seed": seed, "device": device}
    options = _Options.parse(given)
    config = ExperimentConfig.parse({"task": task, "methods": [method], "seeds": [seed]})
    require_device(options.device)
    dataset = given_dataset(graph, Runner(device_for=lambda step: device_for(step, device)))
    variants = Variants.expand({method: parameters} if parameters else {})
    experiment = task_class(task).for_fitting(config, options.effort, variants, dataset)
    model = experiment.model(experiment, dataset)
    model.fit()
    return model


def embed(
    graph: Graph, method: str = "node2vec", seed: int = 0, device: str = "cpu", **parameters: Any
) -> pd.DataFrame:
    """Every node's vector, indexed by id."""
    return _embedder(graph, method, seed, device, parameters).vectors()


def embed_edges(
    graph: Graph, method: str = "dpbcne", seed: int = 0, device: str = "cpu", **parameters: Any
) -> pd.DataFrame:
    """Every edge's vector, indexed by its ends' ids: its own, or else the mean of its ends'."""
    return _embedder(graph, method, seed, device, parameters).edge_vectors()


def classify(
    graph: Graph, method: str = "gcn", seed: int = 0, device: str = "cpu", **parameters: Any
) -> pd.DataFrame:
    """Every node's `label`, then its calibrated probability of each class, indexed by id."""
    model = fit(graph, "nodes", method, seed=seed, device=device, **parameters)
    return cast(NodeModel, model).class_scores()


def score_pairs(
    graph: Graph,
    pairs: Iterable[tuple[str, str]] | pd.DataFrame,
    method: str = "resource_allocation",
    seed: int = 0,
    device: str = "cpu",
    **parameters: Any,
) -> pd.DataFrame:
    """`source, target, score` for each pair of ids, in the order given; higher is likelier."""
    model = fit(graph, "links", method, seed=seed, device=device, **parameters)
    return cast(LinkModel, model).score_pairs(pairs)


class _Options(Settings):
    method: str
    effort: Effort
    seed: int = Field(ge=0)
    device: Device


def _embedder(
    graph: Graph, method: str, seed: int, device: str, parameters: dict[str, Any]
) -> Model:
    Registry().spec({"method": method, **parameters}, Embedder, str(method))
    return fit(graph, "links", method, seed=seed, device=device, **parameters)
