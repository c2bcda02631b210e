"""A graph on disk: folders of `.npy` files, which are memory-mapped and so read only where used."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from graphchorus.common.files import load_json, save_json
from graphchorus.graph.graph import ANNOTATIONS, Graph

_PLAIN = "fields.json"
_ADJACENCY = ("data", "indices", "indptr")


def save_structure(graph: Graph, folder: Path) -> None:
    adjacency = {f"adjacency.{part}": getattr(graph.adjacency, part) for part in _ADJACENCY}
    _save({**graph.to_arrays(), **adjacency}, folder)


def load_structure(folder: Path) -> Graph:
    arrays = {name: np.asarray(value) for name, value in _load(folder).items()}
    adjacency = tuple(arrays.pop(f"adjacency.{part}") for part in _ADJACENCY)
    graph = Graph.from_arrays(arrays)
    vars(graph)["adjacency"] = sparse.csr_array(adjacency, shape=(graph.n_nodes,) * 2)
    return graph


def save_annotations(graph: Graph, folder: Path) -> None:
    """Its names and labels lie apart from its structure, so that no method's job opens them."""
    _save(_annotations(graph), folder)


def load_annotated(structure: Path, annotations: Path) -> Graph:
    bare = load_structure(structure)
    graph = bare.annotated(_load(annotations))
    vars(graph)["adjacency"] = bare.adjacency
    return graph


def digests(graph: Graph) -> tuple[str, str]:
    """Of the content of its structure, and of that with its annotations."""
    content, found = hashlib.sha256(), []
    for part in (graph.to_arrays(), _annotations(graph)):
        for name, value in part.items():
            is_array = isinstance(value, np.ndarray)
            about = [name, value.dtype.str, value.shape] if is_array else [name, value]
            content.update(json.dumps(about, default=repr).encode())
            content.update(np.ascontiguousarray(value).data if is_array and value.size else b"")
        found.append(content.hexdigest()[:16])
    return found[0], found[1]


def _annotations(graph: Graph) -> dict[str, Any]:
    return {name: getattr(graph, name) for name in ANNOTATIONS}


def _save(values: dict[str, Any], folder: Path) -> None:
    large = {k: v for k, v in values.items() if isinstance(v, np.ndarray) and v.ndim}
    save_json(folder / _PLAIN, {name: v for name, v in values.items() if name not in large})
    for name, array in large.items():
        np.save(folder / f"{name}.npy", array)


def _load(folder: Path) -> dict[str, Any]:
    # Copy-on-write, since numba would compile every kernel again for read-only arrays.
    arrays = {path.stem: np.asarray(np.load(path, "c")) for path in folder.glob("*.npy")}
    return {**load_json(folder / _PLAIN), **arrays}
