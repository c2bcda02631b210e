"""Whether a table's first row holds headings or data."""

import re
from collections.abc import Iterable, Set
from dataclasses import replace
from math import prod

from graphchorus.common.errors import InputError
from graphchorus.io.reading.columns import Profile, profile
from graphchorus.io.reading.numbering import KnownIds
from graphchorus.io.reading.roles import best_match
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Cells, Table, is_among, quote, simplify, to_bools, to_cells
from graphchorus.io.reading.values import are_numbers
from graphchorus.io.reading.vocabulary import (
    COMMENT_MARKS,
    MISSING_MARKS,
    Heading,
    are_familiar,
    headed_pairs,
    name_both_ends,
)


def named_headings(source: FileSource, keys: Iterable[str]) -> set[str]:
    """The headings that these settings name."""
    values = [getattr(source, key) for key in keys]
    names = [name for value in values for name in (value if type(value) is tuple else [value])]
    return {simplify(name) for name in names if isinstance(name, str) and not name.isdecimal()}


def is_heading(cell: str, named: Set[str]) -> bool:
    return simplify(cell) in named or Heading.of(cell).is_usual


def edges_have_headings(table: Table, named: Set[str]) -> bool:
    """Headings are unlike the cells below them, and never recur. If nothing tells, it refuses."""
    top, below = _split(table)
    first = top[:2]
    if named & {*map(simplify, table.row(0))} or name_both_ends(top):
        return True
    if top[0] == "" and len(top) > 2 and (below[0].cells != "").all():
        return True  # pandas and R leave a blank above their row numbers.
    if all(re.fullmatch(r"[-+\d.]*", cell) for cell in first):
        if _could_state_sizes(table):
            raise InputError(
                f"{table.path}: its first row ({quote(first)}) could be an edge, or the numbers of "
                f"nodes and edges. Set `skip_rows: {table.cells.index[0]}` to skip it, or "
                "`header: false` to read it."
            )
        # pandas heads unnamed columns 0 and 1, which can only be told from an edge above names.
        names = [not re.match(r"[-+\d.]", v) for column in below[:2] for v in column.values]
        return first == ["0", "1"] and bool(names) and all(names)
    ends = [table[k] for k in table.positions[:3]]
    again = is_among(ends[0], top[:1]) & is_among(ends[1], top[1:2])
    for cells, own in zip(ends, [first, first, top[2:3]], strict=False):
        if (is_among(cells, own) & ~again).any():
            return False
    if top[0].startswith(COMMENT_MARKS) or _look_like_headings(top, below):
        return True
    # Digits are a sign of data only in a column where a fair share of cells have them.
    coded = [5 * to_bools(c.cells.str.contains(r"\d")).sum() >= len(c.cells) for c in below]
    if any(fits and re.search(r"\d", cell) for cell, fits in zip(top, coded, strict=True)):
        return False
    if any(cell in column.values for cell in top for column in below):
        return False
    if prod(map(_chance_of, top, below)) < 0.01:
        return True
    raise InputError(
        f"{table.path}: its first row ({quote(first)}) could be headings or an edge. "
        "Set `header: true` or `header: false`."
    )


def nodes_have_headings(table: Table, named: Set[str], ids: KnownIds, all_known: bool) -> bool:
    """Whether the first row of a table or list of nodes is no node's.

    Where `all_known`, an unknown id is no sign of headings: it may be a slip, to be reported.
    """
    top, below = _split(table)
    cell = top[below.index(best_match(below, ids))]
    if named & {*map(simplify, table.row(0))} and not (all_known and cell in ids):
        return True
    if cell in ids:
        return is_heading(cell, named) and any(map(_is_unlike, top, below))
    recurs = any(text in column.values for text, column in zip(top, below, strict=True))
    return _look_like_headings(top, below) or not (all_known or recurs or re.search(r"\d", cell))


def _split(table: Table) -> tuple[list[str], list[Profile]]:
    below = profile(replace(table, cells=table.cells.iloc[1:]))
    return [table[column.position].iloc[0] for column in below], below


def _look_like_headings(top: list[str], below: list[Profile]) -> bool:
    headings = [*map(Heading.of, top)]
    if any(h.is_usual for h in headings) or are_familiar(top) or any(map(_is_unlike, top, below)):
        return True
    for a, b in headed_pairs(headings):  # n1, n2 is an edge above n3, n4, but not above TP53, MDM2.
        cells = to_cells([*below[a].values, *below[b].values])
        if len(top[a]) > 3 and not below[a].cells.str.startswith(top[a][:3]).any():
            return True
        if len(top[a]) > 1 and len(cells) and not _has_shape_of(top[a], cells):
            return True
    return False


def _is_unlike(cell: str, column: Profile) -> bool:
    """Whether it is a word above numbers, dates or codes."""
    given = column.cells[column.cells != ""].iloc[:1000]
    if given.empty or cell.lower() in ("", *MISSING_MARKS) or are_numbers(to_cells([cell]))[0]:
        return False
    return bool((are_numbers(given) if re.search(r"\d", cell) else given.str.contains(r"\d")).all())


def _chance_of(cell: str, column: Profile) -> float:
    """How often a row of data has a value that no other has, or even such a spelling."""
    cells = column.cells if _has_shape_of(cell, column.cells) else _shapes(column.cells)
    return float((cells.value_counts() == 1).sum() + 1) / (len(cells) + 2)


def _has_shape_of(cell: str, cells: Cells) -> bool:
    return bool(is_among(_shapes(cells), _shapes(to_cells([cell]))).any())


def _shapes(cells: Cells) -> Cells:
    for pattern, mark in ((r"\d+", "9"), ("[A-Z]+", "A"), ("[a-z]+", "a")):
        cells = cells.str.replace(pattern, mark, regex=True)
    return cells


def _could_state_sizes(table: Table) -> bool:
    """Whether the first row is `n m` or `n n m`, above m edges among at most n nodes."""
    stated = re.fullmatch(r"(\d{1,12})(?: \1)? (\d{1,12})", " ".join(filter(None, table.row(0))))
    # Some files list each edge from both ends.
    if not stated or len(table) - 1 not in (int(stated[2]), 2 * int(stated[2])):
        return False
    ids = set(table.cells.iloc[1:, :2].to_numpy().ravel())
    return 0 < max([len(ids), *map(float, filter(str.isdecimal, ids))]) <= int(stated[1])
