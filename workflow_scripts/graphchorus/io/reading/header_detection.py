"""Finding the table among a file's rows: titles above it, its headings, stray rows within it."""

import re
from collections import Counter
from collections.abc import Callable, Set
from dataclasses import replace

import numpy as np

from graphchorus.common.errors import InputError
from graphchorus.io.reading.columns import MOST_COLUMNS, Profile
from graphchorus.io.reading.delimited import QUOTING, split_text
from graphchorus.io.reading.headings import is_heading
from graphchorus.io.reading.numbering import NO_IDS, KnownIds
from graphchorus.io.reading.opening import Content
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Table, are_filled, is_among, kept_rows, to_bools
from graphchorus.io.reading.text import Text
from graphchorus.io.reading.typed import read_parquet, read_sheet
from graphchorus.io.reading.vocabulary import COMMENT_MARKS, Heading, are_familiar, name_both_ends

_TOP_ROWS = 30


def read_rows(
    content: Content,
    source: FileSource,
    named: Set[str],
    ids: KnownIds = NO_IDS,
    of: str = "edges",
) -> Table:
    """The rows from the headings down, in a file `of` edges, of nodes, or of a list of nodes.

    `named` holds headings that the settings name, and `ids` the nodes that are known so far.
    """
    path = content.path
    if content.start.startswith(b"PAR1") and (data := content.whole()).endswith(b"PAR1"):
        return read_parquet(path, data)
    if content.start.startswith(b"PK\x03\x04"):
        key = "nodes_sheet" if of == "nodes" else "sheet"
        table = read_sheet(path, content.whole(), getattr(source, key), key)
        table = table.without(np.asarray(table.cells.index <= (source.skip_rows or 0)), "title")
    else:
        text = Text.decoding(content, source.encoding)
        if re.match(r'\s*(\[\s*[\[{]|\{\s*"|<[?!]|<html)', text.top):
            raise InputError(f"{path} holds JSON or markup, not a table. Save it as CSV.")
        table = split_text(path, text, source, lambda cell: is_heading(cell, named), ids, of)

    filled = table.filled()
    empty = np.asarray(~filled.any(axis=1))
    emptied = sum(table.skipped.values()) if table.unit == "line" else 0
    skipped = table.skipped | {"empty": int(empty.sum()) - emptied}
    cells = table.cells.iloc[:, np.flatnonzero(filled.any(axis=0))]
    table = replace(table, cells=kept_rows(cells, ~empty), skipped=skipped)
    if source.skip_rows is None and len(table.positions) > 1 and not table.headings:
        count = _count_titles(table, named)
        marked = [" ".join(row) for row in map(table.row, range(count)) if row[0][:1] in ("#", "%")]
        table = replace(table, comments="\n".join([table.comments, *marked]))
        titles = np.zeros(len(table), bool)
        titles[:count] = True
        table = table.without(titles, "title")
    return table


def take_headings(
    table: Table,
    header: bool | None,
    has_headings: Callable[[Table], bool],
    comments: bool | None,
    ids: KnownIds = NO_IDS,
) -> Table:
    """Set the headings apart, and leave only rows of data. `ids` are known not to be comments."""
    if table.headings or not len(table):
        return table
    if has_headings(table) if header is None else header:
        headings = dict(zip(table.positions, table.row(0), strict=True))
        table = replace(table, cells=table.cells.iloc[1:], headings=headings)
        if len(headings) > 1:
            repeated = np.ones(len(table), bool)
            for k in (k for k in list(headings)[:3] if repeated.any()):
                repeated &= to_bools(table[k] == headings[k])
            table = table.without(repeated, "repeated heading")
    table = _skip_marked(table, comments, ids)
    kept = [k for k in table.positions if table.headings.get(k) or are_filled(table[k]).any()]
    if len(kept) < len(table.positions):
        table = table.only(kept)
    if table.unit != "line" or not len(table) or table.headings.get(kept[-1]):
        return table
    return _head_the_last_columns(table)


def _head_the_last_columns(table: Table) -> Table:
    """Columns past the last heading are meant only if every row has them."""
    positions, words = table.positions, list(table.headings.values())
    filled = are_filled(table[positions[-1]])
    n_headed = max((k + 1 for k, word in enumerate(words) if word), default=0)
    if n_headed and filled.all():
        first, second, last = (Profile(table, positions[k]) for k in (0, 1, n_headed - 1))
        names_rows = first.kind == "integers" or not first.shared(second)
        if n_headed == len(words) - 1 and table[positions[0]].is_unique and names_rows:
            return replace(table, headings=dict(zip(positions, ["", *words[:-1]], strict=True)))
        if n_headed > 1 and last.kind != "text" and not Heading.of(words[n_headed - 1]).is_usual:
            more = {
                k: f"{words[n_headed - 1]}[{j}]" for j, k in enumerate(positions[n_headed - 1 :])
            }
            if not last.heading.is_attribute or len(more) > 2:  # 1,5 may be one number.
                return replace(table, headings=table.headings | more)
    # Without headings, a last column may have gaps; but spaces cannot mark an empty cell.
    usual = filled.all() if "spaces" in table.layout else filled.mean() > 0.5
    if len(positions) > 2 and (table.headings or not usual):
        hint = "" if table.headings else " For rows of neighbours, set `format: adjacency_list`."
        table.refuse(positions[-1], filled, f"makes its row longer than others. {QUOTING}{hint}")
    return table


def _count_titles(table: Table, named: Set[str]) -> int:
    """How many rows stand above the headings or, in a table without any, above the data."""
    corner = table.cells.iloc[:_TOP_ROWS, :MOST_COLUMNS]
    top, lines = [list(filter(None, row)) or [""] for row in corner.to_numpy()], corner.index

    def recurs(cells: list[str], below: int) -> bool:
        return any(is_among(table[k].iloc[below:], cells).any() for k in table.positions[:3])

    for k, row in enumerate(top):
        widest = all(len(above) < len(row) for above in top[:k])
        headed = sum(is_heading(cell, named) for cell in set(row)) > 1
        headed |= are_familiar(row) if widest else name_both_ends(row)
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
        # OpenKE's files start with the number of their rows.
        counts = row[0] == str(len(table) - k - 1) and width > 2
        if len(row) == 1 and not counts and (is_heading(row[0], named) or recurs(row, k + 1)):
            break
        count = k + 1
    return count if any(len(row) > 1 for row in top[count:]) else 0


def _skip_marked(table: Table, comments: bool | None, ids: KnownIds) -> Table:
    """Rows such as `#ai,#ml` are data among their like, and are never guessed to be comments."""
    first, *others = table.positions
    marked = to_bools(table[first].str.startswith(COMMENT_MARKS))
    if comments is False or not marked.any():
        return table
    if comments:
        return table.without(marked, "comment")
    if marked.all() or any(table[k].str.startswith(COMMENT_MARKS).any() for k in others[:2]):
        return table
    if ids.count(table[first][marked]):
        return table
    alone = marked & to_bools((table.cells[others] == "").all(axis=1))
    table.refuse(
        first,
        marked & ~alone,
        "could be an id or the start of a comment. Set `comments: true` to skip such lines, "
        "or `comments: false` to read them.",
    )
    return table.without(alone, "comment")
