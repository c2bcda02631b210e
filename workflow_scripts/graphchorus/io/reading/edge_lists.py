"""Tables of edges, and what they say of the graph as a whole."""

import re
from dataclasses import replace
from itertools import product

import numpy as np

from graphchorus.common.errors import InputError
from graphchorus.io.reading.classes import split_cells
from graphchorus.io.reading.columns import ENOUGH_ROWS, MOST_COLUMNS, Profile
from graphchorus.io.reading.ends import Known, are_two_kinds
from graphchorus.io.reading.header_detection import take_headings
from graphchorus.io.reading.headings import edges_have_headings, named_headings
from graphchorus.io.reading.listing import Listing, declare
from graphchorus.io.reading.matrices import is_matrix, list_matrix
from graphchorus.io.reading.numbering import KnownIds
from graphchorus.io.reading.roles import EDGE_KEYS, Roles, find_attributes, find_ends
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Table, are_filled, quote, to_bools, to_cells
from graphchorus.io.reading.vocabulary import TOTAL_WORDS, Heading, headed_pairs

_ITEM = r"""[^\s,;|\[\]{}'"](?:[^,;|\[\]{}]*[^\s,;|\[\]{}'"])?"""
_ONE_SET = "If each line holds a user and then items, numbered apart, set `bipartite: true`."


def list_table(table: Table, source: FileSource, known: Known) -> Listing:
    """An edge list or an adjacency matrix."""
    if not len(table):
        raise InputError(f"{table.path} has no rows. It should list an edge on each line.")
    if len(table.positions) < 2:
        raise InputError(
            f"{table.path} has only one column, starting {quote(table.row(0))}, but an "
            "edge has two ends. If an unusual character separates them, set `separator`."
        )
    if source.format == "matrix" or (
        not (source.format or source.source or source.target) and is_matrix(table, source)
    ):
        return list_matrix(table, source)

    named = named_headings(source, EDGE_KEYS)
    table = take_headings(
        table, source.header, lambda top: edges_have_headings(top, named), source.comments
    )
    if not len(table) or len(table.positions) < 2:
        raise InputError(f"{table.path} has no edge below its headings or comments.")
    table, nodes = _set_nodes_apart(_without_total(table))
    declared = _declarations(table, source)
    roles = Roles(table, source, EDGE_KEYS)
    find_ends(roles, bool(source.bipartite or "bipartite" in declared), known)
    find_attributes(roles)
    ends = [Profile(table, roles.columns[key]) for key in ("source", "target")]
    if table.headings and len(table) > ENOUGH_ROWS and all(map(_starts_with_a_word, ends)):
        raise InputError(
            f"{table.path}: {quote(table.row(0))} looks like a second row of headings. "
            f"Remove one, or set `skip_rows: {table.cells.index[0] - 1}` to use the second."
        )
    if source.format is None and _lists_nodes(*ends):
        table = roles.table = _with_a_row_for_each(table, *(end.position for end in ends))
    elif source.format is None:
        _refuse_several_nodes_in_a_cell(*ends)
    if source.bipartite is None and "bipartite" not in declared and are_two_kinds(*ends):
        declared["bipartite"] = "the headings name two kinds"
    if source.directed is None and "relation" in roles.columns:
        declared.setdefault("directed", "it has relations")
    roles.evidence |= declared
    return Listing(
        roles,
        directed=bool(source.directed or "directed" in declared),
        bipartite=bool(source.bipartite or "bipartite" in declared),
        nodes=declare(table.path, table.lone) if table.lone else None,
        described=nodes,
        notes=[_ONE_SET] * (table.layout == "adjacency list" and source.bipartite is None),
    )


def _without_total(table: Table) -> Table:
    """A last row of sums, told by the word and by a blank where every other row has a value."""
    last = table.row(-1)
    if len(table) < 3 or not any(cell.lower() in TOTAL_WORDS for cell in last[:2]):
        return table
    blank = [k for k, cell in zip(table.positions[:3], last, strict=False) if not cell]
    is_total = any((table[k].iloc[:-1] != "").all() for k in blank)
    return table.without(np.arange(len(table)) == len(table) - is_total, "total")


def _starts_with_a_word(end: Profile) -> bool:
    digits = to_bools(end.cells.str.isdecimal())
    return bool(digits[1:].all() and re.match(r"\D", end.cells.iloc[0]))


def _lists_nodes(source: Profile, target: Profile) -> bool:
    """Whether the targets' cells are lists, of sources or of many different lengths."""
    if not source.is_unique:
        return False
    lists = [re.findall(_ITEM, cell) for cell in target.values - source.values]
    items = [item for each in lists if len(each) > 1 for item in each]
    numbers = all(map(str.isdecimal, items)) and len({*map(len, lists)}) > 3
    return numbers or 2 * sum(item in source.values for item in items) > len(items) > ENOUGH_ROWS


def _refuse_several_nodes_in_a_cell(*ends: Profile) -> None:
    """Such as a mail's recipients: most parts of these cells are nodes in other cells."""
    table = ends[0].table
    for end, mark in product(ends, ";,|"):
        joined = end.cells[end.cells.str.contains(rf"\w.*\{mark}.*\w")]
        if len(joined) < 2:
            continue
        parts = {*split_cells(joined.iloc[:1000], mark)}
        if 2 * KnownIds(*(table[each.position] for each in ends)).count(parts) > len(parts):
            table.refuse(
                end.position,
                to_bools(table[end.position].str.contains(mark, regex=False)),
                "seems to list several nodes. Give each its own row or, if such a cell is one "
                "node, set `format: edge_list`.",
            )


def _with_a_row_for_each(table: Table, source: int, target: int) -> Table:
    items = table[target].astype(object).str.findall(_ITEM).explode()
    lone = table[source][items.index[items.isna()]].tolist()
    cells = table.cells.loc[items.dropna().index]
    cells[target] = to_cells(items.dropna()).array
    return replace(table, cells=cells, layout=f"{table.layout}, with lists of targets", lone=lone)


def _declarations(table: Table, source: FileSource) -> dict[str, str]:
    """What the comments of SNAP and KONECT, Neo4j's headings or Gephi's `Type` say it is."""
    said = re.sub(
        r"(not|non)[ -](an? )?\w+|directed graph \(each unordered", "", table.comments.lower()
    )
    words = {"directed": "directed|asym", "bipartite": "bipartite|bip"}
    found = {key: "as its comments say" for key in words if re.search(rf"\b({words[key]})\b", said)}
    spaces = {*re.findall(r":(?:START|END)_ID\((.+?)\)", " ".join(table.headings.values()))}
    found |= {"bipartite": "its ends have two id spaces"} if len(spaces) == 2 else {}
    for k in (k for k, heading in table.headings.items() if heading.lower() == "type"):
        kinds = {kind.lower() for kind in table[k].unique()}
        if kinds == {"directed", "undirected"} and source.directed is None:
            raise InputError(
                f"{table.path}: {table.title(k)!r} has both directed and undirected edges. "
                "Set `directed: true` or `directed: false`."
            )
        found |= {"directed": f"as {table.title(k)!r} says"} if kinds == {"directed"} else {}
    return {key: why for key, why in found.items() if getattr(source, key) is None}


def _set_nodes_apart(table: Table) -> tuple[Table, Table | None]:
    """Rows of nodes and rows of edges, each blank in the other's columns, are two tables."""
    upper = are_filled(table[table.positions[0]])
    if upper.all() or not table.headings or len(table.positions) > MOST_COLUMNS:
        return table, None
    filled = table.filled()
    used = [filled[rows].any(axis=0) for rows in (upper, ~upper)]
    if (used[0] & used[1]).any() or not upper.any():
        return table, None
    parts = [
        table.without(~rows, "node").only(np.array(table.positions)[columns].tolist())
        for rows, columns in zip((upper, ~upper), used, strict=True)
    ]
    parts.sort(key=lambda part: bool(headed_pairs([*map(Heading.of, part.headings.values())])))
    return parts[1], replace(parts[0], skipped={})
