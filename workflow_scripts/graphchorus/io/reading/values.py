"""Numbers and dates, however they are spelled. A column that reads two ways is refused."""

import re
import warnings
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.tseries.api import guess_datetime_format

from graphchorus.common.arrays import Bools, Floats
from graphchorus.io.reading.table import Cells, Table, are_filled, chunks_of, to_bools, to_cells
from graphchorus.io.reading.vocabulary import MISSING_MARKS

_GAPS = pa.array(
    ["", *sorted(mark for mark in MISSING_MARKS if "." not in mark)], pa.large_string()
)
_NUMBER = r"[-+]?(\d+P?\d*|P\d+|[1-9]\d{0,2}(G\d{2,3})*G\d{3}(P\d*)?)([eE][-+]?\d+)?%?"
_SPELLED_WITH = {
    ".": _NUMBER.replace("P", r"\.").replace("G", "[, ]"),
    ",": _NUMBER.replace("P", ",").replace("G", "[. ]"),
}
_DAY_AND_MONTH = r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b"


def are_numbers(cells: Cells) -> Bools:
    return to_bools(_tidy(cells).str.fullmatch(f"(?:{'|'.join(_SPELLED_WITH.values())})"))


def are_dates(cells: Cells) -> Bools:
    """Dates in figures or with the month's name, and times of day."""
    month = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
    figures = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|(19|20)\d\d-[01]\d"
    worded = (
        rf"(\w+,? )?(\d\d?(st|nd|rd|th)?[- ]{month}|{month} \d\d?(st|nd|rd|th)?),?[- ](\d\d){{1,2}}"
    )
    worded += rf"|\w+ {month} +\d\d? \d\d:.* \d{{4}}"
    clock = r"\d\d?:\d\d(:\d\d)?"
    return to_bools(cells.str.lower().str.fullmatch(rf"({figures}|{worded}|{clock})(,?[ t].*)?"))


def are_compact_dates(cells: Cells) -> bool:
    """Whether all are written like 20240131. One alone may be any number."""
    pattern = r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])"
    return all(part.str.fullmatch(pattern).all() for part in (cells.iloc[:100], cells))


def read_numbers(table: Table, column: int, decimal: str | None) -> Floats:
    """The column's numbers, with NaN for any other cell."""
    cells = table[column]
    if (numbers := read_plain_numbers(cells, table.layout, decimal)) is not None:
        return numbers
    cells = _tidy(cells)
    point, comma = (to_bools(cells.str.fullmatch(f"(?:{_SPELLED_WITH[mark]})")) for mark in ".,")
    if decimal is None:
        remedy = "Set `decimal: '.'` or `decimal: ','`."
        if (point & ~comma).any():
            table.refuse(column, comma & ~point, f"has a comma where others have a point. {remedy}")
        elif not (comma & ~point).any():
            marks = "," if _point_is_usual(table.layout, decimal) else "[.,]"
            unclear = point & to_bools(cells.str.contains(marks))
            table.refuse(column, unclear, f"could have decimals or thousands. {remedy}")
        decimal = "," if (comma & ~point).any() else "."
    plain = cells.str.replace("[ ,%]" if decimal == "." else "[ .%]", "", regex=True)
    numbers = _cast(plain.str.replace(",", ".").where(point if decimal == "." else comma, ""))
    return np.where(to_bools(cells.str.endswith("%")), numbers / 100, numbers)


def shown_decimal(table: Table) -> str | None:
    """A point, if a cell such as 1,234,567 shows that this table's commas mark thousands."""
    cells = to_cells(table.cells.iloc[:100, :200].to_numpy().ravel())
    grouped = cells.str.fullmatch(r"-?[1-9]\d{0,2},\d{3}((,\d{3})+|(,\d{3})*\.\d+)").any()
    return "." if grouped and not cells.str.fullmatch(r"-?\d+,(\d\d?|\d{4,})").any() else None


def read_plain_numbers(cells: Cells, layout: str, decimal: str | None) -> Floats | None:
    """The column's numbers, if every cell is a gap or needs no tidying."""
    texts = pa.array(cells)
    top = "".join(texts[:1].to_pylist()).lower()
    if top[:1].isalpha() and top not in MISSING_MARKS:  # A cast is slow to fail.
        return None
    if not _point_is_usual(layout, decimal):
        if pc.any(pc.match_substring(texts, ".")).as_py():
            return None
        # Only three digits after a comma could be thousands.
        clear = (
            decimal or pc.any(pc.match_substring_regex(texts[:100], r",(\d\d?|\d{4,})$")).as_py()
        )
        if not clear and pc.any(pc.match_substring(texts, ",")).as_py():
            return None
        texts = pc.replace_substring(texts, ",", ".")
    for has_gaps in (False, True):
        if has_gaps:
            texts = pc.if_else(pc.is_in(pc.ascii_lower(texts), _GAPS), None, texts)
        with suppress(pa.ArrowInvalid):
            numbers = np.asarray(texts.cast(pa.float64())).copy()
            if np.isfinite(numbers).sum() == len(texts) - texts.null_count:
                return numbers
    return None


def is_dated(cells: Cells) -> bool:
    """Whether a column of times holds dates, and not plain numbers."""
    return not are_numbers(cells.iloc[:100]).all() or bool(are_compact_dates(cells))


def read_times(table: Table, column: int, time_format: str | None, decimal: str | None) -> Floats:
    """Numbers as they are, and dates as seconds since 1970, in UTC unless they name a zone."""
    cells = table[column]
    table.refuse(column, ~are_filled(cells), "is no time. Fill it in, or set `time: false`.")
    if time_format is not None:
        try:
            times = _seconds(cells, time_format)
        except ValueError:
            times = np.full(len(cells), np.nan)
        table.refuse(column, np.isnan(times), f"does not fit `time_format: {time_format!r}`.")
        return times
    if not is_dated(cells):
        times = read_numbers(table, column, decimal)
    elif (plain := _read_plain_dates(cells)) is not None:
        return plain
    else:
        cells = _put_year_first(table, column)
        if (plain := _read_plain_dates(cells)) is not None:
            return plain
        times = _seconds(cells, "ISO8601")
        # Without a full year, a lenient parser would guess the order, unless it is 1/31/24.
        month_first = cells.str.match(r"\d\d?/(1[3-9]|[23]\d)/").any()
        short = month_first and not cells.str.match(r"(1[3-9]|[2-9]\d)/").any()
        in_words = np.isnan(times) & (short | to_bools(cells.str.contains(r"\d{4}")))
        times[in_words] = _seconds(cells[in_words], "mixed")
    table.refuse(
        column,
        ~np.isfinite(times),
        "is not a date or a number like the others. "
        "Set `time_format`, such as `time_format: '%d/%m/%y'`, or `time: false`.",
    )
    return times


def _point_is_usual(layout: str, decimal: str | None) -> bool:
    # Spreadsheets that write semicolons mean 1.234 as over a thousand; no other writer does.
    return decimal == "." or (decimal is None and "semicolons" not in layout)


def _tidy(cells: Cells) -> Cells:
    """In ASCII digits and signs, without currency, and with spaces for marks of thousands."""
    if cells.str.contains("[０-９]").any():
        cells = cells.str.normalize("NFKC")
    cells = cells.str.replace(r"[$€£¥₹]\s*|\s*[$€£¥₹]", "", regex=True).str.replace("−", "-")
    cells = cells.str.replace("['’\u00a0\u2009\u202f]", " ", regex=True).str.replace(" %", "%")
    return cells.str.strip().str.replace(r"^\((.*)\)$", r"-\1", regex=True)


def _cast(cells: Cells) -> Floats:
    texts = pa.array(cells)
    numbers = pc.if_else(pc.equal(texts, ""), None, texts).cast(pa.float64())
    return np.asarray(numbers, np.float64).copy()  # Arrow's own memory is read-only.


def _put_year_first(table: Table, column: int) -> Cells:
    """Rewrite dates such as 13/08/2023, if some day past the twelfth shows their order."""
    cells = table[column]
    affected = to_bools(cells.str.match(_DAY_AND_MONTH.replace("(", "(?:")))
    if not affected.any():
        return cells
    first, second = (
        _cast(cells.where(affected, "").str.replace(f"{_DAY_AND_MONTH}.*", part, regex=True))
        for part in (r"\1", r"\2")
    )
    day_first = bool((first > 12).any())
    if day_first == (second > 12).any():
        spelled = repr(guess_datetime_format(re.sub(r"^\d+", "13", cells[affected].iloc[0]), True))
        table.refuse(
            column,
            affected & (first != second),
            "could have its day or its month first. "
            f"Set `time_format: {spelled}`, the same with %d and %m swapped, or `time: false`.",
        )
    return cells.str.replace(_DAY_AND_MONTH, r"\3-\2-\1" if day_first else r"\3-\1-\2", regex=True)


def _read_plain_dates(cells: Cells) -> Floats | None:
    """If all are in ISO 8601, and all or none name a zone. pandas makes an object of each cell."""
    texts = chunks_of(cells)
    parts = [texts[start : start + 2**18] for start in range(0, len(texts), 2**18)]
    for kind in (pa.timestamp("us"), pa.timestamp("us", "UTC")) if parts else ():
        with suppress(pa.ArrowInvalid):
            texts[:100].cast(kind)  # A cast is slow to fail.
            dates = (pd.Series(np.asarray(part.cast(kind))).dt.tz_localize("UTC") for part in parts)
            return np.concatenate([*map(_since_1970, dates)])
    return None


def _seconds(cells: Cells, time_format: str) -> Floats:
    with warnings.catch_warnings(action="ignore"):  # What cannot be parsed is refused by line.
        dates = pd.to_datetime(cells, format=time_format, errors="coerce", utc=True)
    return _since_1970(dates)


def _since_1970(dates: "pd.Series[pd.Timestamp]") -> Floats:
    epoch = pd.Timestamp(0, unit="s", tz="UTC")
    return np.array((dates - epoch).dt.total_seconds(), np.float64)
