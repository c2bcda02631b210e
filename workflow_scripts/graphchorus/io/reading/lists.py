"""Lists of pairs or nodes that refer to a graph already read."""

import re
from collections.abc import Hashable
from pathlib import Path

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.io.reading.columns import profile
from graphchorus.io.reading.header_detection import read_rows, take_headings
from graphchorus.io.reading.headings import nodes_have_headings
from graphchorus.io.reading.merging import read_flags
from graphchorus.io.reading.numbering import KnownIds, locate
from graphchorus.io.reading.opening import open_file
from graphchorus.io.reading.roles import EDGE_KEYS, Roles, best_match, find_ends, find_link_flags
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Table, simplify, to_cells
from graphchorus.io.reading.typed import read_frame
from graphchorus.io.reading.values import is_dated, read_times
from graphchorus.io.reading.vocabulary import HEADINGS, Heading
from graphchorus.io.times import on_scale_of


def read_pairs(path: Path, graph: Graph) -> Pairs:
    """The file's pairs as node numbers, in its order; if bipartite, the first side comes first."""
    return _find_pairs(path, graph)[0]


def read_questions(path: Path, graph: Graph) -> Arrays:
    """The `pairs` to score. If it and the graph have times, also `times`, and those as `typed`.

    If both have relations, those are a third column.
    """
    pairs, roles = _find_pairs(path, graph)
    for node in pairs[pairs[:, 0] == pairs[:, 1], 0]:
        raise InputError(f"{path} pairs {graph.ids[node]!r} with itself. Remove that row.")
    pairs = _with_relations(pairs, roles, graph)
    if roles is None or not graph.timed:
        return {"pairs": pairs}
    roles.assign_headed("time", HEADINGS["time"])
    if not (column := roles.columns.get("time")):
        return {"pairs": pairs}
    typed = roles.table[column].to_numpy(str)
    return {"pairs": pairs, "times": _times(roles.table, column, graph), "typed": typed}


def read_labelled_triples(path: Path, graph: Graph) -> Pairs:
    """The rows that are links, with their relations if the file has them."""
    pairs, roles = _find_pairs(path, graph)
    links, linked = _with_relations(pairs, roles, graph), _link_flags(roles, graph)
    return links if linked is None else links[linked]


def _with_relations(pairs: Pairs, roles: Roles | None, graph: Graph) -> Pairs:
    if roles is None or not (names := graph.relation_names):
        return pairs
    roles.assign_headed("relation", HEADINGS["relation"])
    roles.assign("relation", "its values", lambda c: c.kind == "text" and c.values & {*names})
    if not (column := roles.columns.get("relation")):
        return pairs
    places = locate(roles.table[column], to_cells(names))
    roles.table.refuse(column, places < 0, "is not a relation of the graph.")
    return np.column_stack([pairs, places])


def times_of(frame: pd.DataFrame, graph: Graph) -> Floats | None:
    """From the column that is headed `time`, like the graph's own, or like any other time."""
    own = graph.receipt.get("edges", {}).get("columns", {}).get("time")
    alike = (k for p in HEADINGS["time"] for k in frame if re.fullmatch(p, Heading.of(str(k)).text))
    for title in (k for k in ("time", own, *alike) if k is not None and k in frame.columns):
        if frame[title].isna().any():
            raise InputError(f"pairs: some rows have no {title!r}. Fill it in.")
        table = read_frame(Path("the frame of pairs"), frame[[title]].reset_index(drop=True))
        return _times(table, 1, graph) if len(frame) else np.empty(0)
    return None


def _times(table: Table, column: int, graph: Graph) -> Floats:
    assert graph.rows is not None
    keys, cells = graph.receipt.get("keys", {}), table[column]
    # A frame's dates come in ISO's order, however the graph's file wrote its own.
    written = keys.get("time_format", "")
    usual = cells.str.match(r"\d{4}-\d\d-\d\d").all() and "%Y-%d" not in written
    try:
        times = read_times(table, column, (not usual and written) or None, keys.get("decimal"))
    except InputError as error:
        fault = re.split(r" Set `time_format| Fill it in", str(error))[0]
        raise InputError(f"{fault} Write every pair's time, with dates as 2024-01-31.") from None
    return on_scale_of(graph.rows, times, bool(written) or is_dated(cells), "The pairs' times")


def read_labelled_pairs(path: Path, graph: Graph) -> tuple[Pairs, Bools | None]:
    """Also which of them are links, if a column of 0 and 1 says so."""
    pairs, roles = _find_pairs(path, graph)
    return pairs, _link_flags(roles, graph)


def _link_flags(roles: Roles | None, graph: Graph) -> Bools | None:
    if roles is None:
        return None
    find_link_flags(roles, graph.receipt.get("edges", {}).get("ignored", ()))
    return read_flags(roles) if "is_link" in roles.columns else None


def ends_of(frame: pd.DataFrame) -> list[Hashable]:
    """The columns that hold a frame's sources and targets."""
    path = Path("the frame of pairs")
    roles = Roles(read_frame(path, frame.reset_index(drop=True)), FileSource(edges=path), EDGE_KEYS)
    find_ends(roles, False, set)
    return [frame.columns[roles.columns[end] - 1] for end in ("source", "target")]


def _find_pairs(path: Path, graph: Graph) -> tuple[Pairs, Roles | None]:
    table = _read_list(path, graph, "edges")
    if not len(table):
        return np.empty((0, 2), np.int64), None
    if len(table.positions) < 2:
        raise InputError(f"{path} has only one column, but a pair needs two ids on each line.")
    # In a list laid out like the graph's own edges, the columns mean what they mean there.
    own, titles = graph.receipt.get("edges", {}), {table.title(k): k for k in table.positions}
    used, ignored = own.get("columns", {}), own.get("ignored", {})
    alike = {used.get("source"), used.get("target")} <= {*titles}
    alike &= bool(table.headings) or {*titles} == {*used.values(), *ignored}
    columns = {role: titles[title] for role, title in used.items() if alike and title in titles}
    columns.pop("weight", None)  # A weight of 0 is no link either.
    roles = Roles(table, FileSource(edges=path), EDGE_KEYS, columns)
    find_ends(roles, graph.sides is not None, lambda _: set(graph.ids))
    ends = roles.columns["source"], roles.columns["target"]
    by_side = graph.sides is not None and (graph.directed or not to_cells(graph.ids).is_unique)
    pairs = np.column_stack(
        [_find_nodes(table, k, graph, side if by_side else None) for side, k in enumerate(ends)]
    )
    if graph.sides is not None:
        sides = graph.sides[pairs]
        problem = "is on the same side as the pair's other node."
        table.refuse(ends[1], sides[:, 0] == sides[:, 1], problem)
        pairs = np.where(sides[:, :1], pairs[:, ::-1], pairs)
    return pairs.astype(np.int64), roles


def read_nodes(path: Path, graph: Graph) -> Ints:
    """The file's nodes as node numbers, in its order; then their namesakes on the other side."""
    table = _read_list(path, graph, "list")
    if not len(table):
        return np.empty(0, np.int64)
    ids = to_cells(graph.ids)
    nodes = _find_nodes(table, best_match(profile(table), KnownIds(ids)).position, graph)
    namesakes = np.setdiff1d(np.flatnonzero(ids.isin(ids.iloc[nodes])), nodes)
    return np.concatenate([nodes, namesakes])


def _read_list(path: Path, graph: Graph, of: str) -> Table:
    files = [graph.receipt.get(key, {}) for key in ("edges", "nodes")]
    named = {simplify(title) for file in files for title in file.get("columns", {}).values()}
    source = FileSource(edges=path, encoding=graph.receipt.get("encoding", "utf-8"))
    table = read_rows(open_file(path), source, named, ids := KnownIds(to_cells(graph.ids)), of)
    return take_headings(
        table, None, lambda top: nodes_have_headings(top, named, ids, all_known=True), None, ids
    )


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
