"""Whether a table's first row holds headings or data."""

import re
from collections.abc import Set

from graphchorus.common.errors import InputError
from graphchorus.io.reading.table import Table, is_among, quote, simplify, to_bools, to_cells
from graphchorus.io.reading.values import are_numbers
from graphchorus.io.reading.vocabulary import (
    COMMENT_MARKS,
    MISSING_MARKS,
    USUAL_HEADINGS,
    name_both_ends,
)

_SAMPLE_ROWS = 1000


def expect(*columns: object) -> set[str]:
    """The usual headings, and those that these settings name."""
    named = [column for column in columns if isinstance(column, str) and not column.isdecimal()]
    return {*USUAL_HEADINGS, *map(simplify, named)}


def edges_have_headings(table: Table, expected: Set[str], ends: list[int]) -> bool:
    """Raises an `InputError` if nothing tells. `ends` are the columns that would hold ids."""
    words = {simplify(cell) for cell in table.row(0)}
    if words & (expected - USUAL_HEADINGS) or name_both_ends(words):
        return True
    first = [table[k].iloc[0] for k in ends]
    if first[0] == "" and len(table.positions) > 2 and (table[ends[0]].iloc[1:] != "").all():
        return True  # pandas and R leave a blank above their row numbers.
    if all(re.fullmatch(r"[-+\d.]*", cell) for cell in first):
        if _could_state_sizes(table, ends):
            raise InputError(
                f"{table.path}: its first row ({quote(first)}) could be an edge, or the numbers of "
                f"nodes and edges. Set `skip_rows: {table.cells.index[0]}` to skip it, or "
                "`header: false` to read it."
            )
        # pandas heads unnamed columns 0 and 1, which can only be told from an edge above names.
        ids = table.cells[ends].iloc[1:_SAMPLE_ROWS].stack()
        return first == ["0", "1"] and len(ids) > 0 and not ids.str.match(r"[-+\d.]").any()
    same = is_among(table[ends[0]], first[:1]) & is_among(table[ends[-1]], first[-1:])
    if any((is_among(table[k], first) & ~same).any() for k in ends):
        return False
    if words & expected or first[0].startswith(COMMENT_MARKS) or unlike_the_rest(table, ends):
        return True
    sample = table.cells.iloc[:_SAMPLE_ROWS]
    digits = to_bools(sample.apply(lambda cells: cells.str.contains(r"\d")))
    top, below = digits[0], digits[1:]
    if len(below) and (stem := re.fullmatch(r"(\D+)1 \1[2]", " ".join(first))):
        if not below[:, top].any():
            return True
        # n1,n2 is an edge above n3,n4, but may be headings above TP53,MDM2.
        if not any(sample[k].iloc[1:].str.match(rf"{re.escape(stem[1])}\d").any() for k in ends):
            top &= ~sample.columns.isin(ends)
    # Digits are a sign of data only in a column where a fair share of cells have them.
    if (top & (below.sum(axis=0) >= len(below) / 5)).any():
        return False
    raise InputError(
        f"{table.path}: its first row ({quote(first)}) could be headings or an edge. "
        "Set `header: true` or `header: false`."
    )


def _could_state_sizes(table: Table, ends: list[int]) -> bool:
    """Whether the first row is `n m` or `n n m`, above m edges among at most n nodes."""
    stated = re.fullmatch(r"(\d{1,12})(?: \1)? (\d{1,12})", " ".join(filter(None, table.row(0))))
    # Some files list each edge from both ends.
    if not stated or len(table) - 1 not in (int(stated[2]), 2 * int(stated[2])):
        return False
    ids = set(table.cells[ends].iloc[1:].to_numpy().ravel())
    return 0 < max([len(ids), *map(float, filter(str.isdecimal, ids))]) <= int(stated[1])


def nodes_have_headings(table: Table, expected: Set[str], column: int, ids: Set[str]) -> bool:
    """A node table has headings unless its first row reads as a node. `column` would hold ids."""
    first = table[column].iloc[0]
    if {simplify(cell) for cell in table.row(0)} & (expected - USUAL_HEADINGS):
        return True
    if first in ids:
        return simplify(first) in expected and unlike_the_rest(table, [column])
    return unlike_the_rest(table, [column]) or not re.search(r"\d", first)


def unlike_the_rest(table: Table, ends: list[int]) -> bool:
    """Whether the first row has words above numbers or codes, or a pair such as gene1, gene2."""
    below = table.cells.iloc[1:_SAMPLE_ROWS]
    tops = table.row(0)
    for k, top, is_number in zip(table.positions, tops, are_numbers(to_cells(tops)), strict=True):
        if top and not is_number and top.lower() not in MISSING_MARKS:
            if (rest := below[k][below[k] != ""]).empty:
                continue
            if are_numbers(rest).all():
                return True
            if k in ends and rest.str.contains(r"\d").all() and not re.search(r"\d", top):
                return True
    pair = " ".join(simplify(table[k].iloc[0]) for k in ends)
    numbered = re.fullmatch(r"(\D{3,})(?:1 \1[2]|a \1b)", pair)
    return numbered is not None and not any(
        simplify(cell).startswith(numbered[1]) for k in ends for cell in below[k]
    )
