"""The node table: its rows, and which node each one describes."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from graphchorus.common.arrays import Bools
from graphchorus.common.errors import InputError
from graphchorus.io.reading.header_detection import read_rows, take_headings
from graphchorus.io.reading.headings import expect, nodes_have_headings
from graphchorus.io.reading.numbering import locate
from graphchorus.io.reading.opening import read_bytes
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Cells, Table, quote, to_bools
from graphchorus.io.reading.vocabulary import TOTAL_WORDS


@dataclass(frozen=True, eq=False)
class NodeTable:
    """A table with one row for each of its ids."""

    table: Table
    id: int
    """The column of ids."""

    @property
    def ids(self) -> Cells:
        return self.table[self.id]


def read_node_table(path: Path, source: FileSource, known: Cells) -> NodeTable:
    """`known` holds the ids that the file of edges has."""
    expected = expect(source.id, source.label, source.name, *source.features or ())
    own = source.model_copy(update={"separator": None, "skip_rows": None, "header": None})
    ids = set(known.tolist())

    def has_headings(table: Table) -> bool:
        if source.nodes_header is not None:
            return source.nodes_header
        column = next((k for k in table.positions if str(k) == str(source.id)), table.positions[0])
        return nodes_have_headings(table, expected, column, ids)

    table = read_rows(path, read_bytes(path), own, expected, sheet_key="nodes_sheet")
    table = take_headings(table, has_headings, source.comments, ids)
    if not len(table):
        raise InputError(f"{path} has no rows. It should describe a node on each line.")
    column = _choose_id(table, ids) if source.id is None else table.find("id", source.id)
    table.refuse(column, to_bools(table[column] == ""), "is no id. Fill it in, or remove the row.")
    if not (locate(table[column], known) >= 0).any():
        raise InputError(
            f"No id in {table.title(column)!r} of {path} is a node of {source.edges}: the one has "
            f"{quote(table[column].iloc[:4].tolist())} and the other {quote(known[:4].tolist())}. "
            "Set `id` to the column that holds the same ids as the edges."
        )
    if (last := table[column].iloc[-1]).lower() in TOTAL_WORDS and last not in ids:
        table = table.without(np.arange(len(table)) == len(table) - 1, "total")
    return NodeTable(_without_repeats(table, column), column)


def on_second_side(nodes: NodeTable, sides: list[Cells], source: FileSource) -> Bools:
    """Which rows describe targets of a bipartite graph, whose ids `sides` holds."""
    if source.nodes_side is not None:
        return np.full(len(nodes.table), source.nodes_side == "target")
    first, second = (locate(nodes.ids, side) >= 0 for side in sides)
    nodes.table.refuse(
        nodes.id,
        first & second,
        "is an id on both sides. Set `nodes_side: source` or `nodes_side: target`.",
    )
    if not (first.any() and second.any()):
        return np.full(len(nodes.table), second.any())
    return second


def _choose_id(table: Table, ids: set[str]) -> int:
    """The first column, unless it is the row numbers of pandas or R, or `id` is another."""

    def matches(column: int) -> int:
        return len(ids.intersection(table[column].tolist()))

    first, *others = table.positions
    if others and table.headings.get(first) == "" and table[first].str.isdecimal().all():
        first = others[0] if matches(others[0]) >= matches(first) else first
    headed = table.headed("id")
    if headed not in (None, first) and headed and matches(headed) >= matches(first):
        if matches(first) and not table[first].equals(table[headed]):
            raise InputError(
                f"{table.path}: both {table.title(first)!r} and {table.title(headed)!r} hold ids "
                "of nodes. Set `id` to the right one."
            )
        return headed
    return first


def _without_repeats(table: Table, column: int) -> Table:
    if not table[column].duplicated().any():
        return table
    compared = [k for k in table.positions if k == column or table.headings.get(k) != ""]
    table = table.without(to_bools(table.cells[compared].duplicated()), "repeated")
    table.refuse(
        column,
        to_bools(table[column].duplicated()),
        "is listed earlier with other values. Keep one row for each node; "
        "several labels go in one cell, with `label_separator`.",
    )
    return table
