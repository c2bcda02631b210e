"""The methods from Python, without the workflow. The same seed gives the same result in both."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field

from graphchorus.common.errors import InputError
from graphchorus.common.seeding import generator
from graphchorus.common.settings import Settings
from graphchorus.evaluation.decisions import decide, f1_threshold
from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.loading import read_builtin
from graphchorus.io.reading.reader import read_files
from graphchorus.io.sources import BuiltinSource, parse_source
from graphchorus.io.vector_tables import edge_table, node_index, node_table
from graphchorus.methods.base import Classifier, Embedder, LinkScorer, Method
from graphchorus.methods.registry import MethodSpec, Registry
from graphchorus.methods.running import Runner
from graphchorus.steps.views import require_libraries
from graphchorus.tasks.nodes.folds import all_known
from graphchorus.tasks.nodes.tables import class_names
from graphchorus.workflow.devices import Device, require_device, wants_gpu

__all__ = ["Graph", "InputError", "classify", "embed", "embed_edges", "read_graph", "score_pairs"]


def read_graph(**dataset_entry: Any) -> Graph:
    """Read a dataset entry of a config, such as `builtin="cora"` or `edges="links.csv"`."""
    source = parse_source(dataset_entry)
    return read_builtin(source.builtin) if isinstance(source, BuiltinSource) else read_files(source)


def embed(
    graph: Graph, method: str = "node2vec", seed: int = 0, device: str = "cpu", **parameters: Any
) -> pd.DataFrame:
    """Every node's vector, indexed by id."""
    spec = _spec(method, Embedder, parameters)
    return node_table(graph, _runner(graph, spec, seed, device).run(spec)["vectors"])


def embed_edges(
    graph: Graph, method: str = "dpbcne", seed: int = 0, device: str = "cpu", **parameters: Any
) -> pd.DataFrame:
    """Every edge's vector, indexed by its ends' ids: its own, or else the mean of its ends'."""
    spec = _spec(method, Embedder, parameters)
    result = _runner(graph, spec, seed, device).run(spec)
    if "edge_vectors" in result:
        return edge_table(graph, result["edge_vectors"])
    return edge_table(graph, result["vectors"][graph.edges].mean(axis=1))


def classify(
    graph: Graph, method: str = "gcn", seed: int = 0, device: str = "cpu", **parameters: Any
) -> pd.DataFrame:
    """Every node's likeliest `label`, then its score for each class, indexed by id.

    Four fifths of the known labels train, and the others decide when to stop.
    """
    if graph.labels is None or not graph.labels.any():
        raise InputError("The graph has no labels to learn from. Read it with `nodes` and `label`.")
    spec = _spec(method, Classifier, parameters)
    runner = _runner(graph, spec, seed, device)
    runner.labels = known = all_known(graph.labels, seed)
    scores = runner.run(spec)["scores"]
    table = pd.DataFrame(scores, node_index(graph), graph.classes).add_prefix("score_")
    threshold = f1_threshold(scores[known.valid.nodes], known.valid.membership)
    chosen = decide(scores, known.multi_label, generator(seed, "ties"), threshold)
    table.insert(0, "label", class_names(graph, chosen))
    return table


def score_pairs(
    graph: Graph,
    pairs: Iterable[tuple[str, str]] | pd.DataFrame,
    method: str = "resource_allocation",
    seed: int = 0,
    device: str = "cpu",
    **parameters: Any,
) -> pd.DataFrame:
    """`source, target, score` for each pair of ids, in the order given; higher is likelier."""
    rows = pairs.iloc[:, :2].to_numpy() if isinstance(pairs, pd.DataFrame) else list(pairs)
    if not len(rows) or any(isinstance(row, str) or len(row) != 2 for row in rows):
        raise InputError("pairs: give at least one pair, and two ids in each.")
    table = pd.DataFrame(rows, columns=["source", "target"]).astype(str)
    numbers = np.column_stack([_numbers(graph, table[end], end == "target") for end in table])
    if len(loops := table["source"][numbers[:, 0] == numbers[:, 1]]):
        raise InputError(f"pairs: {loops.iloc[0]!r} is paired with itself. Remove that pair.")
    spec = _spec(method, LinkScorer, parameters)
    return table.assign(score=_runner(graph, spec, seed, device).score(spec, numbers))


class _Options(Settings):
    seed: int = Field(ge=0)
    device: Device


def _runner(graph: Graph, spec: MethodSpec, seed: int, device: str) -> Runner:
    options = _Options.parse({"seed": seed, "device": device})
    require_device(options.device)
    for part in spec.walk():
        require_libraries(part.step)
    neural = [part.step for part in spec.walk() if part.step.gpu]
    on_gpu = any(wants_gpu(device, step.cost(graph.stats()).seconds) for step in neural)
    return Runner(graph, options.seed, device="cuda" if on_gpu else "cpu")


def _spec(method: str, role: type[Method], parameters: dict[str, Any]) -> MethodSpec:
    return Registry().spec({"method": method, **parameters}, role, str(method))


def _numbers(graph: Graph, ids: Iterable[str], second_side: bool) -> np.ndarray:
    sides = graph.sides
    known = {id_: k for k, id_ in enumerate(graph.ids) if sides is None or sides[k] == second_side}
    try:
        return np.array([known[id_] for id_ in ids], np.int64)
    except KeyError as error:
        side = "" if sides is None else f" among its {'targets' if second_side else 'sources'}"
        raise InputError(f"The graph has no node {error}{side}.") from None
