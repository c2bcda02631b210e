"""Lists of pairs or nodes that refer to a graph already read."""

from pathlib import Path

import numpy as np

from graphchorus.common.arrays import Ints, Pairs
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.io.reading.edge_lists import choose_ends
from graphchorus.io.reading.header_detection import read_rows, take_headings
from graphchorus.io.reading.headings import expect, unlike_the_rest
from graphchorus.io.reading.numbering import locate
from graphchorus.io.reading.opening import read_bytes
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Table, simplify, to_cells


def read_pairs(path: Path, graph: Graph) -> Pairs:
    """The file's pairs as node numbers, in its order; if bipartite, the first side comes first."""
    table = _read_list(path, graph, width=2)
    if not len(table):
        return np.empty((0, 2), np.int64)
    if len(table.positions) < 2:
        raise InputError(f"{path} has only one column, but a pair needs two ids on each line.")
    # A list headed like the graph's own edges has its ends under the same headings.
    own = [graph.receipt.get("edges", {}).get("columns", {}).get(k) for k in ("source", "target")]
    start, end = own if set(own) <= set(table.headings.values()) else (None, None)
    ends = choose_ends(table, FileSource(edges=path, source=start, target=end))
    if graph.sides is None:
        return np.column_stack([_find_nodes(table, k, graph) for k in ends])

    if len(set(graph.ids)) < len(graph.ids) or graph.directed:
        return np.column_stack([_find_nodes(table, k, graph, side) for side, k in enumerate(ends)])
    pairs = np.column_stack([_find_nodes(table, k, graph) for k in ends])
    sides = graph.sides[pairs]
    table.refuse(
        ends[1], sides[:, 0] == sides[:, 1], "is on the same side as the pair's other node."
    )
    return np.where(sides[:, :1], pairs[:, ::-1], pairs)


def read_nodes(path: Path, graph: Graph) -> Ints:
    """The file's nodes as node numbers, in its order; then their namesakes on the other side."""
    table = _read_list(path, graph, width=1)
    if not len(table):
        return np.empty(0, np.int64)
    nodes = _find_nodes(table, table.headed("id") or table.positions[0], graph)
    ids = to_cells(graph.ids)
    namesakes = np.setdiff1d(np.flatnonzero(ids.isin(ids.iloc[nodes])), nodes)
    return np.concatenate([nodes, namesakes])


def _read_list(path: Path, graph: Graph, width: int) -> Table:
    files = [graph.receipt.get(key, {}) for key in ("edges", "nodes")]
    expected = expect(*(title for file in files for title in file.get("columns", {}).values()))
    ids = set(graph.ids)

    def has_headings(table: Table) -> bool:
        # Unknown ids are not enough: a mistyped first row must be reported, not skipped.
        ends, row = table.positions[:width], table.row(0)
        if any(cell in ids for cell in row[:width]):
            return False
        return any(simplify(cell) in expected for cell in row) or unlike_the_rest(table, ends)

    source = FileSource(edges=path, encoding=graph.receipt.get("encoding", "utf-8"))
    table = read_rows(path, read_bytes(path), source, expected, one_column=width == 1)
    return take_headings(table, has_headings, None, ids)


def _find_nodes(table: Table, column: int, graph: Graph, side: int | None = None) -> Ints:
    nodes = np.arange(len(graph.ids))
    if side is not None:
        nodes = nodes[graph.sides == side]
    places = locate(table[column], to_cells(graph.ids).iloc[nodes])
    where = "the graph" if side is None else f"the graph's {('first', 'second')[side]} side"
    problem = f"is not a node of {where}."
    if places[0] < 0 and not table.headings:
        problem += " If that row holds headings, call them `id`, or `source` and `target`."
    table.refuse(column, places < 0, problem)
    return nodes[places]
