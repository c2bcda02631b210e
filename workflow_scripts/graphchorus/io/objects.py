"""A graph from a program's objects: frames, a NetworkX graph, a SciPy matrix or PyG data."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.io.reading.reader import assemble, read_files
from graphchorus.io.reading.table import TEXT, chunks_of
from graphchorus.io.reading.typed import as_text, read_frame
from graphchorus.io.sources import OwnSource


def read_any(entry: Mapping[str, Any]) -> Graph:
    """A dataset entry whose `edges` and `nodes` need not be paths."""
    edges = entry.get("edges")
    if _is_a(edges, "torch_geometric.data", "Data", "HeteroData"):
        for key in entry.keys() - {"edges", "directed"}:
            raise InputError(f"{key}: PyG data takes only `directed`. Its labels are its `y`.")
        return Graph.from_pyg(edges, entry.get("directed"))
    for key, axes in (("label", 1), ("features", 2)):
        if getattr(entry.get(key), "ndim", 0) >= axes:
            raise InputError(
                f"{key}: got an array, but it should name columns. Put the values in a DataFrame "
                "with a column `id`, and give that as `nodes`."
            )
    frames = {k: v for k in ("edges", "nodes") if isinstance(v := entry.get(k), pd.DataFrame)}
    names = {key: f"the frame of {key}" for key in frames}
    if is_networkx := _is_a(edges, "networkx", "Graph"):
        names["edges"] = "the NetworkX graph"
    elif sparse.issparse(edges):
        names["edges"] = "the matrix"
    for key, kinds in (
        ("edges", ", a NetworkX graph, a SciPy sparse matrix, PyG data"),
        ("nodes", ""),
    ):
        if key not in names and not isinstance(entry.get(key), str | PathLike | None):
            kind = type(entry[key]).__name__
            raise InputError(f"{key}: got a {kind}. Give a path{kinds} or a pandas DataFrame.")
    source = OwnSource.parse({**entry, **names})
    table = (
        read_frame(source.nodes, frames["nodes"]) if source.nodes and "nodes" in frames else None
    )
    ends: list[dict[str, Any]] | None
    if is_networkx:
        from graphchorus.io.reading.graph_files import list_networkx

        own: Any = edges
        own = own.to_directed() if source.directed and not own.is_directed() else own
        graph = assemble(list_networkx(own, source, "NetworkX"), source, table)
        ends = [{str(node).strip(): _plain(node) for node in own}] * 2
    elif sparse.issparse(edges):
        from graphchorus.io.reading.matrices import list_sparse

        matrix = sparse.coo_array(sparse.csr_array(edges, copy=True))
        matrix.eliminate_zeros()
        graph = assemble(list_sparse(matrix, source, "SciPy matrix", first=0), source, table)
        ends = [{str(number): number for number in range(max(matrix.shape))}] * 2
    else:
        graph = read_files(source, frames)
        columns = [
            _column(frames.get("edges"), graph, "edges", end) for end in ("source", "target")
        ]
        ends = None
    # A program gets plain lists.
    graph = replace(graph, ids=[*graph.ids], names=graph.names and [*graph.names])
    own_ids = _column(frames.get("nodes"), graph, "nodes", "id")
    if ends is None and all(map(_is_as_read, (*columns, own_ids))):
        return graph
    described, ends = _by_text(own_ids), ends or [*map(_by_text, columns)]
    sides = [False] * graph.n_nodes if graph.sides is None else graph.sides.tolist()
    known = [described | (each if graph.sides is not None else ends[1] | ends[0]) for each in ends]
    given = [known[side].get(text, text) for text, side in zip(graph.ids, sides, strict=True)]
    return with_given_ids(graph, given)


def with_given_ids(graph: Graph, given: list[Any]) -> Graph:
    return graph if given == graph.ids else replace(graph, given_ids=given)


def _is_a(value: object, module: str, *classes: str) -> bool:
    """Without importing a library that the program has not."""
    return module in sys.modules and any(
        isinstance(value, getattr(sys.modules[module], c)) for c in classes
    )


def _plain(value: object) -> object:
    return value.item() if isinstance(value, np.generic) else value


def _column(frame: Any, graph: Graph, table: str, role: str) -> "pd.Series[Any]":
    """The frame's column in this role."""
    if frame is None or table not in graph.receipt:
        return pd.Series(dtype=TEXT)
    about = graph.receipt[table]
    title, columns = about["columns"][role], {str(name): own for name, own in frame.items()}
    columns = {
        str(name): frame.index.get_level_values(name) for name in frame.index.names if name
    } | columns
    if "matrix" in about["layout"]:
        columns = {"column": frame.columns}
    elif not about["headings"]:
        columns = {f"column {k}": own for k, own in enumerate(columns.values(), start=1)}
    return pd.Series(columns.get(title, frame.index))


def _is_as_read(column: "pd.Series[Any]") -> bool:
    is_text = isinstance(column.dtype, pd.StringDtype)
    return is_text and chunks_of(as_text(column)).equals(chunks_of(column.astype(TEXT)))


def _by_text(column: "pd.Series[Any]") -> dict[str, Any]:
    """Its values, by the text that they were read as."""
    distinct = pd.Series(pd.unique(column.dropna()))
    return dict(zip(as_text(distinct).tolist(), map(_plain, distinct.astype(object)), strict=True))
