"""Finding the table among a file's rows: titles above it, its headings, stray rows within it."""

import re
from collections import Counter
from collections.abc import Callable, Set
from dataclasses import replace
from pathlib import Path

import numpy as np

from graphchorus.common.errors import InputError
from graphchorus.io.reading.delimited import QUOTING, split_text
from graphchorus.io.reading.opening import decode
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Table, is_among, simplify, to_bools
from graphchorus.io.reading.typed import read_parquet, read_sheet
from graphchorus.io.reading.vocabulary import COMMENT_MARKS, name_both_ends

_TOP_ROWS = 30


def read_rows(
    path: Path,
    data: bytes,
    source: FileSource,
    expected: Set[str],
    *,
    sheet_key: str = "sheet",
    one_column: bool = False,
) -> Table:
    """The rows from the headings down, where `expected` holds likely headings."""
    if data.startswith(b"PAR1") and data.endswith(b"PAR1"):
        return read_parquet(path, data, source)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old or encrypted workbook. Save it as xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        table = read_sheet(path, data, getattr(source, sheet_key), sheet_key)
        table = table.without(np.asarray(table.cells.index <= (source.skip_rows or 0)), "title")
    else:
        text = decode(path, data, source.encoding)
        if re.match(r'\s*(\[\s*[\[{]|\{\s*"|<[?!]|<html)', text):
            raise InputError(f"{path} holds JSON or markup, not a table. Save it as CSV.")
        table = split_text(path, text, source, expected, one_column)

    filled = to_bools(table.cells != "")
    empty = np.asarray(~filled.any(axis=1))
    emptied = sum(table.skipped.values()) if table.unit == "line" else 0
    skipped = table.skipped | {"empty": int(empty.sum()) - emptied}
    cells = table.cells.iloc[:, np.flatnonzero(filled.any(axis=0))]
    table = replace(table, cells=cells[~empty] if empty.any() else cells, skipped=skipped)
    if source.skip_rows is None and len(table.positions) > 1:
        table = table.without(np.arange(len(table)) < _count_titles(table, expected), "title")
    return table


def take_headings(
    table: Table,
    has_headings: Callable[[Table], bool],
    comments: bool | None,
    ids: Set[str] = frozenset(),
) -> Table:
    """Set the headings apart, and leave only rows of data. `ids` are known not to be comments."""
    if table.headings or not len(table):
        return table
    if has_headings(table):
        headings = dict(zip(table.positions, table.row(0), strict=True))
        table = replace(table, cells=table.cells.iloc[1:], headings=headings)
        if len(headings) > 1:
            repeated = np.all([to_bools(table[k] == headings[k]) for k in list(headings)[:3]], 0)
            table = table.without(repeated, "repeated heading")
    table = _skip_marked(table, comments, ids)
    kept = [k for k in table.positions if table.headings.get(k) or (table[k] != "").any()]
    if len(kept) < len(table.positions):
        table = replace(table, cells=table.cells[kept])
    _refuse_overlong_rows(table)
    return table


def _count_titles(table: Table, expected: Set[str]) -> int:
    """How many rows stand above the headings or, in a table without any, above the data."""
    top = [list(filter(None, row)) for row in table.cells.iloc[:_TOP_ROWS].to_numpy()]
    lines = table.cells.index[:_TOP_ROWS]

    def recurs(cells: list[str], below: int) -> bool:
        return any(is_among(table[k].iloc[below:], cells).any() for k in table.positions[:3])

    for k, row in enumerate(top):
        words = set(map(simplify, set(row)))
        headed = len(words & expected) > 1 or name_both_ends(words)
        # In a graph of words, "from" and "to" are nodes; but then so are the cells above them.
        if headed and not (k and recurs([cell for above in top[:k] for cell in above[:1]], k)):
            return k

    width = Counter(map(len, top)).most_common(1)[0][0]
    count = 0
    for k, row in enumerate(top[:-1]):
        marked = row[0].startswith(COMMENT_MARKS) and not top[-1][0].startswith(COMMENT_MARKS)
        set_apart = len(row) == 2 < width and lines[k + 1] > lines[k] + 1
        if not (len(row) == 1 or set_apart or (marked and len(row) != width)):
            break
        if len(row) == 1 and (simplify(row[0]) in expected or recurs(row, k + 1)):
            break
        count = k + 1
    return count if any(len(row) > 1 for row in top[count:]) else 0


def _skip_marked(table: Table, comments: bool | None, ids: Set[str]) -> Table:
    """Rows such as `#ai,#ml` are data among their like, and are never guessed to be comments."""
    first, *others = table.positions
    marked = to_bools(table[first].str.startswith(COMMENT_MARKS))
    if comments is False or not marked.any():
        return table
    if comments:
        return table.without(marked, "comment")
    if marked.all() or any(table[k].str.startswith(COMMENT_MARKS).any() for k in others[:2]):
        return table
    if any(cell in ids for cell in table[first][marked]):
        return table
    alone = marked & to_bools((table.cells[others] == "").all(axis=1))
    table.refuse(
        first,
        marked & ~alone,
        "could be an id or the start of a comment. Set `comments: true` to skip such lines, "
        "or `comments: false` to read them.",
    )
    return table.without(alone, "comment")


def _refuse_overlong_rows(table: Table) -> None:
    """An unquoted separator pushes a row's cells to the right, past the last column."""
    if len(table.positions) < 3 or not len(table) or table.unit != "line":
        return
    last = table.positions[-1]
    filled = to_bools(table[last] != "")
    # Without headings, a last column may have gaps; but spaces cannot mark an empty cell.
    usual = filled.all() if "spaces" in table.layout else filled.mean() > 0.5
    if not table.headings.get(last) and (table.headings or not usual):
        table.refuse(last, filled, f"makes its row longer than others. {QUOTING}")
