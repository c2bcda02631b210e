"""A graph on disk: folders of `.npy` files, which are memory-mapped and so read only where used."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from graphchorus.common.files import load_json, save_json
from graphchorus.graph.graph import ANNOTATIONS, Graph
from graphchorus.graph.packed_texts import AT_ONCE, PackedTexts

_PLAIN = "fields.json"
_ADJACENCY = ("data", "indices", "indptr")


def save_structure(graph: Graph, folder: Path) -> None:
    # One that is built only to be saved is not kept, since a split saves several graphs.
    matrix = (graph if "adjacency" in vars(graph) else replace(graph)).adjacency
    adjacency = {f"adjacency.{part}": getattr(matrix, part) for part in _ADJACENCY}
    _save({**graph.to_arrays(), **adjacency}, folder)


def load_structure(folder: Path) -> Graph:
    arrays = {name: np.asarray(value) for name, value in _load(folder).items()}
    adjacency = tuple(arrays.pop(f"adjacency.{part}") for part in _ADJACENCY)
    graph = Graph.from_arrays(arrays)
    vars(graph)["adjacency"] = sparse.csr_array(adjacency, shape=(graph.n_nodes,) * 2)
    return graph


def save_annotations(graph: Graph, folder: Path) -> None:
    """Its names and labels lie apart from its structure, so that no method's job opens them."""
    values = _annotations(graph)
    for name in [name for name, value in values.items() if isinstance(value, PackedTexts)]:
        values |= {f"{name}.{part}": array for part, array in vars(values.pop(name)).items()}
    _save(values, folder)


def load_annotated(structure: Path, annotations: Path) -> Graph:
    bare, values = load_structure(structure), _load(annotations)
    for name in [key.removesuffix(".utf8") for key in values if key.endswith(".utf8")]:
        values[name] = PackedTexts(values.pop(f"{name}.utf8"), values.pop(f"{name}.offsets"))
    return with_adjacency_of(bare, bare.annotated(values))


def with_adjacency_of(known: Graph, graph: Graph) -> Graph:
    """They have the same edges and weights, so the matrix need not be built again."""
    vars(graph)["adjacency"] = known.adjacency
    return graph


def digests(graph: Graph) -> tuple[str, str]:
    """Of the content of its structure, and of that with its annotations."""
    content, found = hashlib.sha256(), []
    for part in (graph.to_arrays(), _annotations(graph)):
        for name, value in part.items():
            for piece in _pieces(name, value):
                content.update(piece)
        found.append(content.hexdigest()[:16])
    return found[0], found[1]


def _pieces(name: str, value: object) -> Iterator[bytes | memoryview]:
    """What is hashed of a field. Packed texts count as the list of them."""
    if isinstance(value, np.ndarray):
        yield json.dumps([name, value.dtype.str, value.shape]).encode()
        yield np.ascontiguousarray(value).data if value.size else b""
    elif isinstance(value, PackedTexts):
        yield json.dumps([name, []])[:-2].encode()
        for start in range(0, len(value), AT_ONCE):
            yield (", " * (start > 0) + json.dumps(value[start : start + AT_ONCE])[1:-1]).encode()
        yield b"]]"
    else:
        yield json.dumps([name, value], default=repr).encode()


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
