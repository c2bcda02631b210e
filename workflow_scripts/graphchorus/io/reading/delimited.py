"""From delimited text to cells: comment lines, the separator, and each row's line."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as csv_by_arrow

from graphchorus.common.errors import InputError
from graphchorus.io.reading.numbering import KnownIds
from graphchorus.io.reading.opening import MAX_PADDING_RATIO, check_columns, check_padding
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import TEXT, Table, stripped, to_bools, to_cells
from graphchorus.io.reading.text import BLOCK, Text
from graphchorus.io.reading.vocabulary import COMMENT_MARKS, KINDS, Heading, are_familiar

QUOTING = "A cell that holds the separator or a quote must be quoted, with its own quotes doubled."

_SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    ",": "commas",
    "|": "bars",
    "::": "'::'",
    " ": "spaces",
}
_UNIT = "\x1f"
"""Stands in for `::`, since the parsers take a separator of one character."""
_WIDEST_EDGES = 5000
"""Each column takes time to set up, so a few longer lines of edges are read only on request."""
_TUPLE = r"[(\[]([^()\[\]\n]+,[^()\[\]\n]+)[)\]],?"
_RULED = r"[|+]? ?:?(?:-[,;\t]?){3}[-|+:,; \t]*"
"""The line of dashes under some tables' headings."""
_NETWORKX_ROW = r"(?m)\n*(\S+ \S+ |([^\t\n]+\t){2}|([^,\n]+,){2}|([^;\n]+;){2})\{('.*)?\}$"


def split_text(
    path: Path,
    text: Text,
    source: FileSource,
    is_heading: Callable[[str], bool],
    ids: KnownIds,
    of: str,
) -> Table:
    """Every row of the text, titles and headings included. The rest is as for `read_rows`."""
    separator = source.separator
    if declared := re.match(r'"?sep=(.)"?\n', text.top):  # Excel's way of naming the separator
        separator, cut = separator or declared[1], declared.end() - 1
        text = text.starting(lambda top: top[cut:])
    if skip := source.skip_rows:
        text = Text.of("\n" * skip + "".join(text.whole().split("\n", skip)[1:][-1:]))

    text, above, n_comments = _blank_comments(text, source.comments)
    if of == "edges" and (mark := _multiline_separator(text.top)):
        table = _multiline_neighbours(path, text.whole(), mark, source)
        skipped = table.skipped | {"comment": n_comments, "title": source.skip_rows or 0}
        return replace(table, skipped=skipped, comments="\n".join(above.values()))
    if re.match(_NETWORKX_ROW, text.top):
        text = Text.of(_keep_only_weights(path, text.whole(), source))
    if all(re.fullmatch(f"{_TUPLE}|", line) for line in text.top[:20_000].split("\n", 20)[:20]):
        text = text.edited(lambda block: re.sub(f"(?m)^{_TUPLE}$", r"\1", block))
    lines = text.first_lines
    sample = [line for line in lines if line.strip()]
    separator = separator or _choose_separator(path, sample, is_heading, ids, of == "list")
    layout = f"text separated by {_SEPARATORS.get(separator, repr(separator))}"
    skipped = {"comment": n_comments, "title": source.skip_rows or 0}
    comments, rows = "\n".join(above.values()), _split(sample, separator)
    widths = Counter(map(len, rows)) or Counter([1])
    widest = max(range(len(lines)), key=lambda k: lines[k].count(separator))
    check_columns(f"{path}, line {widest + 1}", max(widths))
    if of == "edges" and source.format in (None, "adjacency_list") and rows:
        headed = _head_lists(rows[0], is_heading) if source.header is None else source.header
        if source.format or _list_neighbours(rows[headed:], is_heading):
            lists = re.sub(r".*\S.*", "", text.whole(), count=1) if headed else text.whole()
            return replace(_neighbours(path, lists, separator), comments=comments)
        if not source.header and _stand_above_each_other(rows):
            cells = pd.DataFrame({k: to_cells(row) for k, row in enumerate(rows, 1)})
            cells.index += 1
            return Table(path, cells, f"{layout}, in rows", comments=comments, unit="column")
        rectangle = source.bipartite and len(widths) == 1 < len(rows)
        if not rectangle and max(widths) > _WIDEST_EDGES and max(widths) > text.count("\n") + 1:
            raise InputError(
                f"{path}, line {widest + 1} has {max(widths):,} cells. Give each edge a line, or "
                "set `format: adjacency_list`, `format: matrix` or `format: edge_list`."
            )
    if separator == "::":
        text = text.edited(lambda block: block.replace("::", _UNIT))
    cells = _parse(path, text, separator.replace("::", _UNIT), max(widths))

    if above and source.header is not False:
        line, comment = max(above.items())
        (row,) = _split([comment.lstrip("#%/ ")], separator) or [[]]
        as_wide = len(row) == widths.most_common(1)[0][0]
        headed = any(map(is_heading, rows[0] if rows else ()))
        # Skipping `# of calls,a,b` would make nodes of the counts.
        leads = separator != " " and not source.comments
        leads &= any(Heading.of(cell).is_attribute for cell in row[:2])
        if as_wide and not headed and (leads or any(map(is_heading, row)) or are_familiar(row)):
            own = pd.DataFrame([row], [line], range(1, len(row) + 1))
            own = own.reindex(columns=cells.columns, fill_value="").astype(TEXT)
            cells = pd.concat([cells.loc[: line - 1], own, cells.loc[line + 1 :]])
            skipped["comment"] -= 1
    return Table(path, cells, layout, skipped=skipped, comments=comments)


def _head_lists(row: list[str], is_heading: Callable[[str], bool]) -> bool:
    """Whether it is like `node neighbours` or `user,friends`."""
    return len(row) == 2 and row[1][-1:] == "s" and (is_heading(row[0]) or row[0].lower() in KINDS)


def _list_neighbours(rows: list[list[str]], is_heading: Callable[[str], bool]) -> bool:
    """Whether rows of many lengths each hold a node of their own, and then only ids."""
    rows = [row[: max((k + 1 for k, cell in enumerate(row) if cell), default=1)] for row in rows]
    widths, cells = Counter(map(len, rows)), [cell for row in rows for cell in row[1:]]
    if len(widths) < 3 or max(widths.values()) > 0.85 * len(rows):
        return False
    nodes = {row[0].rstrip(":") for row in rows}
    digits = {cell.isdecimal() for cell in cells}
    alike = digits == {True} or (digits == {False} and len({*cells} - nodes) < 0.8 * len(cells))
    measured = any(re.fullmatch(r"[-\d]*\.\d+|", cell) for cell in cells)
    return alike and len(nodes) == len(rows) and not (measured or any(map(is_heading, rows[0][:9])))


def _neighbours(path: Path, text: str, separator: str) -> Table:
    """An adjacency list as a row for each edge."""
    lines = to_cells(text.split("\n")).str.replace(
        r"^([^:\s]+):(\s|$)", rf"\1{separator}", regex=True
    )
    lists = pc.split_pattern_regex(
        pa.array(lines), r"\s+" if separator == " " else re.escape(separator)
    )
    cells = to_cells(pd.Series(pc.list_flatten(lists), dtype=TEXT)).str.strip('"')
    cells = cells.set_axis(np.asarray(pc.list_parent_indices(lists)) + 1)[to_bools(cells != "")]
    nodes, targets = cells[~cells.index.duplicated()], cells[cells.index.duplicated()]
    edges = pd.DataFrame({1: nodes[targets.index].array, 2: targets.array}, targets.index)
    lone = nodes.drop(targets.index.unique()).tolist()
    return Table(path, edges, "adjacency list", {1: "source", 2: "target"}, lone=lone)


def _multiline_separator(top: str) -> str | None:
    """If it starts like NetworkX's multiline adjacency list."""
    for mark in " \t,;":
        node = rf"[^{mark}\n]+{mark}"
        if re.match(rf"\n*({node}0\n)*{node}[1-9]\d*\n{node}\{{('.*)?\}}(\n|$)", top):
            return mark
    return None


def _multiline_neighbours(path: Path, text: str, mark: str, source: FileSource) -> Table:
    """A node and its count of neighbours, then a line for each neighbour with its attributes."""
    rows, lone, node, left, n_nodes = [], [], "", 0, 0
    for number, line in enumerate(text.removesuffix("\n").split("\n"), start=1):
        is_edge = line.endswith("}")
        if line and (is_edge != (left > 0) or not (is_edge or re.search(rf"{mark}\d+$", line))):
            wanted = f"a neighbour of {node!r}" if left else "a node and its count of neighbours"
            raise InputError(f"{path}, line {number}: expected {wanted}, but got {line[:80]!r}.")
        rows.append(f"{node}{mark}{line}" if is_edge else "")
        if is_edge:
            left -= 1
        elif line:
            node, _, count = line.rpartition(mark)
            left, n_nodes = int(count), n_nodes + 1
            lone += [node] * (not left)
    if left:
        raise InputError(f"{path} ends before the last {left:,} neighbours of {node!r}.")
    edges = _keep_only_weights(path, "\n".join(rows) + "\n", source)
    titles = [
        "source",
        "target",
        *["weight"] * (source.weight is not False and "'weight': " in text),
    ]
    cells, headings = _parse(path, Text.of(edges), mark, len(titles)), dict(enumerate(titles, 1))
    for k in cells.columns[len(titles) :]:
        Table(path, cells, "").refuse(
            int(k), to_bools(cells[k] != ""), f"is one too many. {QUOTING}"
        )
    return Table(path, cells, "multiline adjacency list", headings, {"node": n_nodes}, lone=lone)


def _stand_above_each_other(rows: list[list[str]]) -> bool:
    """Whether it is an edge index: a long row of sources above one of targets, and no headings."""
    if len(rows) not in (2, 3) or {*map(len, rows)} != {len(rows[0])} or len(rows[0]) < 8:
        return False
    numbered = len(rows) == 3 and rows[0][:3] == ["", "0", "1"]  # By pandas.
    ids = [cell for row in rows[numbered:][:2] for cell in row[1:]]
    return len({cell.isdecimal() for cell in ids}) == 1 and 2 < len({*ids}) < 0.8 * len(ids)


def _keep_only_weights(path: Path, text: str, source: FileSource) -> str:
    """NetworkX ends each row with a dictionary of attributes, in which the weight defaults to 1."""
    attributes = r"(?m)([ \t,;])\{('.*)?\}$"
    if source.weight is False or "'weight': " not in text:
        return re.sub(attributes, "", text)
    weight = re.compile(r"'weight': (?:np\.\w+\()?'?(-?[\d.]+(?:e[-+]?\d+)?)'?\)?(?:,|$)")

    def rewrite(row: re.Match[str]) -> str:
        if "'weight': " not in row[0]:
            return f"{row[1]}1"
        if found := weight.search(row[2]):
            return row[1] + found[1]
        line = text.count("\n", 0, row.start()) + 1
        raise InputError(
            f"{path}, line {line}: the weight in {row[0][1:80]} is not a finite number. "
            "Correct it, or set `weight: false` to ignore weights."
        )

    return re.sub(attributes, rewrite, text)


def _blank_comments(text: Text, comments: bool | None) -> tuple[Text, dict[int, str], int]:
    """The text with its comment lines emptied, those above the table by line, and their number."""
    marks = (mark in block for block in text for mark in COMMENT_MARKS)
    if comments is False or not (re.search(f"^//|{_RULED}", text.top[:2000]) or any(marks)):
        return text, {}, 0
    # "#ai" may be an id, and a line with an odd number of quotes may end a cell of several lines.
    comment = r"[#%].*" if comments else r'(?:[#%]+|//)(?: [^"\n]*(?:"[^"\n]*"[^"\n]*)*)?'
    comment = f"(?:{comment}|{_RULED})"
    # NetworkX starts with `#script.py`. Above other comments, that is one too.
    text = text.starting(lambda top: re.sub(r"\A#(?=[^\s#].*\n# .*\n#\s)", "# ", top, count=1))
    above = {}
    for number, line in enumerate(text.first_lines, start=1):
        if re.fullmatch(comment, line.lstrip(" ")):
            above[number] = line.strip()
        elif line.strip():
            break

    def blank(block: str) -> tuple[str, int]:
        if not any(mark in block for mark in (*COMMENT_MARKS, "/", "-")):
            return block, 0
        blanked, count = re.subn(rf"\n *(?=[-#%/|+:]){comment}(?![^\n])", "\n", "\n" + block)
        return blanked[1:], count

    return text.edited(lambda block: blank(block)[0]), above, sum(blank(b)[1] for b in text)


def _split(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    if separator == "::":
        lines, separator = [line.replace("::", _UNIT) for line in lines], _UNIT
    rows = []
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            rows.append(list(map(str.strip, row)))
    except csv.Error:  # A cell too long for `csv` ends the sample; pandas has no such limit.
        pass
    return rows


def _choose_separator(
    path: Path,
    sample: list[str],
    is_heading: Callable[[str], bool],
    ids: KnownIds,
    one_column: bool,
) -> str:
    """The separator that reveals headings, cuts most lines alike, and leaves ids that recur."""

    def merit(separator: str) -> tuple[bool, int, int]:
        every = _split(sample, separator)
        rows = [row for row in every if len(row) > 1]
        tabbed = sum("\t" in "".join(row[:2]) for row in rows)
        if 2 * len(rows) < len(every) or 2 * tabbed >= len(rows):
            return False, 0, 0
        headed = any(is_heading(cell) for row in rows[:5] for cell in row[:200])
        columns = [{row[k] for row in rows if row[k:]} - {""} for k in range(4)]
        among = (len(a & b) for a, b in combinations(columns, 2))
        shared = max(map(ids.count, columns) if ids else among)
        return headed, max(Counter(map(len, rows)).values()), shared

    if one_column and sample and sample[-1].strip() in ids:
        return "\t"
    merits = {separator: merit(separator) for separator in _SEPARATORS}
    by_spaces = merits.pop(" ")
    best = max(merits.values())
    if not best[1]:
        return "\t" if one_column or (sample and is_heading(sample[0])) else " "
    if merits["\t"][:2] == best[:2]:
        best = merits["\t"]
    elif by_spaces[0] >= best[0] and by_spaces[2] > 2 * best[2] + 1 and by_spaces[1] >= best[1]:
        return " "
    tied = [separator for separator, found in merits.items() if found == best]
    if tied[-1] == "::" and (len(tied) > 1 or by_spaces >= best) and not ids:
        tied = tied[:-1] or [" "]  # It is then a part of ids, as in Gene::7157.
    text = "\n".join(sample)
    if tied[0] == "\t":
        # KONECT's files mix tabs and spaces between their numbers.
        return " " if re.fullmatch(r"(\d+ \d+\t.*\n?)+", text) else "\t"
    if "," in tied and not re.search(r"(?<!\d),|,(?!\d)", text):  # These may be decimal commas.
        if len(tied) > 1:
            tied.remove(",")
        elif by_spaces >= best and len(sample[-1].split()) > 2:
            tied = [" "] if by_spaces > best else [",", " "]
    if len(tied) > 1 and not best[0]:
        raise InputError(
            f"{path}: its columns could be separated by {_SEPARATORS[tied[0]]} or by "
            f"{_SEPARATORS[tied[1]]}, as in {sample[-1][:80]!r}. "
            f"Add a row of headings, or set `separator`, such as `separator: '{tied[0]}'`."
        )
    return tied[0]


def _parse(path: Path, text: Text, separator: str, width: int) -> pd.DataFrame:
    """Stripped cells by line. If a row is overlong, they have one more column."""
    if width > MAX_PADDING_RATIO:
        n_lines = sum(map(_count_lines, text))
        n_cuts = sum(map(text.count, " \t" if separator == " " else separator))
        check_padding(path, n_lines, width, n_lines + n_cuts)
    # Large files are mostly regular, and there Arrow takes a fraction of pandas's time.
    with suppress(pa.ArrowInvalid):
        if separator.isascii() and (cells := _parse_regular(text, separator, width)) is not None:
            return cells
    return _parse_any(path, text.whole(), separator, width)


def _count_lines(block: str) -> int:
    return block.count("\n") + (block[-1:] not in "\n")


def _parse_regular(text: Text, separator: str, width: int) -> pd.DataFrame | None:
    """If every line is blank or a row of this width, in which no quote follows a space."""
    names, spaced = [str(k) for k in range(width)], separator == " "
    parsing = csv_by_arrow.ParseOptions(delimiter=separator, ignore_empty_lines=False)
    types = dict.fromkeys(names, pa.large_string())
    converting = csv_by_arrow.ConvertOptions(column_types=types, check_utf8=False)
    parts, n_quotes = [], 0
    # Each block makes an array of each column, so a wide table needs large blocks.
    for block in filter(None, text.blocks(BLOCK * max(8, width // 32))):
        quoted = '"' in block
        # Arrow would drop a byte-order mark at the start of any block.
        if block[0] == "\ufeff" or (quoted and (spaced or ' "' in block)):
            return None
        data = (block.replace("\t", " ") if spaced else block).encode()
        size = min(len(data) + 1, 2**30)
        reading = csv_by_arrow.ReadOptions(column_names=names, use_threads=False, block_size=size)
        columns = csv_by_arrow.read_csv(pa.BufferReader(data), reading, parsing, converting).columns
        if quoted:
            n_quotes += block.count('"')
            if len(columns[0]) < _count_lines(block) or "\n" in columns[-1][-1].as_py():
                return None
        if spaced:  # Two spaces are one separator, so only a blank line has empty cells.
            empty = np.array([np.asarray(pc.binary_length(each)) == 0 for each in columns])
            if (empty != empty[0]).any():
                return None
        parts.append([[*map(stripped, each.chunks)] for each in columns])
    if n_quotes % 2 or not parts:
        return None
    whole = [pa.chunked_array(chain.from_iterable(each)) for each in zip(*parts, strict=True)]
    return _as_frame(whole, pd.RangeIndex(1, len(whole[0]) + 1))


def _parse_any(path: Path, text: str, separator: str, width: int) -> pd.DataFrame:
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.ParserWarning):
            cells = pd.read_csv(
                io.BytesIO(text.encode()),
                sep=r"\s+" if separator == " " else separator,
                # pandas lets some overlong rows pass cut short; a spare column catches them.
                names=range(1, width + 2),
                index_col=False,
                dtype=TEXT,
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )
    except pd.errors.ParserError as error:
        if overlong := re.search(r"line (\d+), saw (\d+)", str(error)):
            problem = f"line {overlong[1]}: {overlong[2]} cells, where earlier rows have {width}"
        elif unclosed := re.search(r"starting at row (\d+)", str(error)):
            problem = f"line {int(unclosed[1]) + 1}: a quote is opened and never closed"
        else:
            problem = str(error).strip()
        raise InputError(f"{path}, {problem}. {QUOTING}") from None

    cells.index = pd.RangeIndex(1, len(cells) + 1)
    if '"' in text and len(cells) < text.count("\n") + (not text.endswith("\n")):
        breaks = np.sum([cells[k].str.count("\n").to_numpy(int) for k in cells], axis=0)
        cells.index = cells.index + np.cumsum(breaks) - breaks
        for k in cells.columns if separator == "\t" else ():
            swallowed = to_bools(cells[k].str.contains(r"\n.*\t"))
            Table(path, cells, "").refuse(int(k), swallowed, f"runs into later rows. {QUOTING}")
    return _as_frame([pc.utf8_trim_whitespace(pa.array(cells[k])) for k in cells], cells.index)


def _as_frame(columns: list[pa.ChunkedArray], lines: pd.Index) -> pd.DataFrame:
    arrays = map(pd.arrays.ArrowStringArray, columns)
    return pd.DataFrame(dict(enumerate(arrays, 1)), lines, copy=False)
