"""Graphs to and from NetworkX and PyTorch Geometric."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np
from scipy import sparse

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import TEST, TRAIN, UNUSED, VALID, Graph
from graphchorus.io.objects import read_any, with_given_ids

if TYPE_CHECKING:
    from torch_geometric.data import Data

_MASKS = {"train_mask": TRAIN, "val_mask": VALID, "test_mask": TEST}


def from_networkx(graph: nx.Graph, **keys: Any) -> Graph:
    return read_any({"edges": graph, **keys})


def to_networkx(graph: Graph) -> nx.Graph:
    nodes = _nodes(graph)
    attributes: dict[str, Any] = {"name": graph.names}
    if graph.sides is not None:
        attributes["bipartite"] = graph.sides.astype(int).tolist()
        if len(set(nodes)) < len(nodes):
            nodes = list(zip(attributes["bipartite"], nodes, strict=True))
    if graph.labels is not None:
        attributes["label"] = [_join(graph.classes, row) for row in graph.labels]
    if graph.features is not None:
        attributes["x"] = graph.features.toarray()

    result = nx.DiGraph() if graph.directed else nx.Graph()
    result.add_nodes_from(nodes)
    for name, values in attributes.items():
        for node, value in zip(nodes, values, strict=True) if values is not None else ():
            if value is not None:
                result.nodes[node][name] = value
    pairs = [(nodes[u], nodes[v]) for u, v in graph.edges.tolist()]
    result.add_weighted_edges_from(
        (*pair, weight) for pair, weight in zip(pairs, graph.weights.tolist(), strict=True)
    )
    if graph.edge_labels is not None:
        for pair, row in zip(pairs, graph.edge_labels, strict=True):
            if row.any():
                result.edges[pair]["label"] = _join(graph.edge_classes, row)
    return result


def to_pyg(graph: Graph) -> "Data":
    import torch
    from torch_geometric.data import Data

    edges, weights = graph.edges, graph.weights
    if not graph.directed:
        edges, weights = np.vstack([edges, edges[:, ::-1]]), np.tile(weights, 2)
    arrays: dict[str, Any] = {"edge_index": edges.T, "edge_weight": weights.astype(np.float32)}
    if graph.features is not None:
        arrays["x"] = graph.features.toarray()
    if graph.sides is not None:
        arrays["sides"] = graph.sides
    if (labels := graph.labels) is not None:
        single = np.where(labels.any(axis=1), labels.argmax(axis=1), -1)
        arrays["y"] = labels.astype(np.float32) if labels.sum(axis=1).max() > 1 else single
    if graph.public_splits is not None:
        arrays |= {name: np.squeeze(part == graph.public_splits.T) for name, part in _MASKS.items()}
    tensors = {name: torch.from_numpy(array.copy()) for name, array in arrays.items()}
    about = {
        "ids": _nodes(graph),
        "classes": graph.classes,
        "directed": graph.directed,
    }
    return Data(num_nodes=graph.n_nodes, **tensors, **about)


def from_pyg(data: "Data", directed: bool | None = None) -> Graph:
    def array(name: str) -> Any:
        tensor = getattr(data, name, None)
        return None if tensor is None else tensor.detach().cpu().to_dense().numpy()

    if getattr(data, "edge_index", None) is None:
        raise InputError(
            f"Got a {type(data).__name__} without `edge_index`. Pass a `Data` with it."
        )
    n, pairs = data.num_nodes, array("edge_index").T
    if pairs.size == 0 or pairs.min() < 0 or pairs.max() >= n:
        raise InputError(f"edge_index: it should hold some edges between nodes 0 and {n - 1}.")
    key, weights = "edge_weight", array("edge_weight")
    if weights is None and np.shape(array("edge_attr")) in ((len(pairs),), (len(pairs), 1)):
        key, weights = "edge_attr", array("edge_attr")
    if weights is not None:
        weights = weights.ravel()
        if len(weights) != len(pairs) or not np.all(np.isfinite(weights) & (weights > 0)):
            raise InputError(
                f"{key}: it should hold one positive, finite weight for each of the "
                f"{len(pairs):,} edges. To ignore it, use `del data.{key}`."
            )
    arcs = Graph.from_pairs(n, pairs, weights, directed=True)
    turned = Graph.from_pairs(n, arcs.edges[:, ::-1], arcs.weights, directed=True)
    mirrored = np.array_equal(arcs.edges, turned.edges) and np.allclose(
        arcs.weights, turned.weights, atol=0
    )
    if directed is None:
        directed = bool(getattr(data, "directed", not mirrored))
    kept = arcs.edges[:, 0] < arcs.edges[:, 1] if mirrored and not directed else slice(None)
    x = array("x")
    if x is not None and not np.isfinite(x).all():
        raise InputError("x: got NaN or infinity, but every feature should be a finite number.")
    graph = Graph.from_pairs(
        n,
        arcs.edges[kept],
        None if weights is None else arcs.weights[kept],
        directed=directed,
        features=None if x is None else sparse.csr_array(x.reshape(n, -1).astype(np.float32)),
        sides=array("sides"),
    )

    classes, labels, splits = list(getattr(data, "classes", [])), None, None
    if (y := array("y")) is not None and len(y) == n:
        y = np.nan_to_num(y.reshape(n, -1), nan=-1)
        if np.any(y % 1):
            raise InputError("y: got fractions, but it should hold class numbers, or 0 and 1.")
        labels = y > 0 if y.shape[1] > 1 else y == np.arange(max(len(classes), y.max() + 1))
        classes = classes or [str(k) for k in range(labels.shape[1])]
    given = {part: array(name) for name, part in _MASKS.items() if array(name) is not None}
    if TRAIN in given and TEST in given:
        masks = np.broadcast_arrays(*(mask.reshape(n, -1).T > 0 for mask in given.values()))
        splits = np.select(masks, list(given), UNUSED)
    given_ids = (
        np.asarray(ids).tolist()
        if hasattr(ids := getattr(data, "ids", range(n)), "ndim")
        else [*ids]
    )
    graph = replace(graph, ids=list(map(str, given_ids)), classes=classes, labels=labels)
    return with_given_ids(replace(graph, public_splits=splits), given_ids)


def _nodes(graph: Graph) -> list[Any]:
    """The graph that a method is given has numbers, and no ids."""
    return [*(graph.given_ids or graph.ids or range(graph.n_nodes))]


def _join(classes: list[str], row: Any) -> str | None:
    return ";".join(classes[k] for k in np.flatnonzero(row)) or None
