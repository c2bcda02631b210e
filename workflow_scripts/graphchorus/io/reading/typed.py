"""Workbooks and Parquet files, whose typed cells are turned into the text that people see."""

import io
import warnings
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from graphchorus.common.errors import InputError
from graphchorus.io.reading.opening import (
    check_columns,
    check_no_entities,
    check_padding,
    check_unpacked_size,
    parsing,
)
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import TEXT, Table, quote, simplify, to_cells
from graphchorus.io.reading.vocabulary import LABEL_HEADINGS

MAX_PARQUET_CELLS = 10**9


def read_sheet(path: Path, data: bytes, sheet: int | str | None, key: str) -> Table:
    """Every row of one sheet, titles and headings included. `key` is the setting of `sheet`."""
    from openpyxl import load_workbook

    # openpyxl warns of styles and extensions that it drops, none of which holds data.
    with parsing(path, "xlsx"), warnings.catch_warnings(action="ignore"):
        archive = ZipFile(io.BytesIO(data))
        if "[Content_Types].xml" not in archive.namelist():
            raise InputError(f"{path} is not an xlsx workbook. Unpack it, or save it as CSV.")
        check_unpacked_size(path, len(data), sum(part.file_size for part in archive.infolist()))
        for part in archive.infolist():
            check_no_entities(path, archive.read(part))
        pages = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
        for page in pages:
            page.reset_dimensions()  # The size that a sheet declares is often wrong.
        filled = [page for page in pages if any(any(row) for row in page.values)]
        visible = [page for page in filled if page.sheet_state == "visible"]
        titles = [page.title for page in pages]
        if str(sheet) in titles:
            page = pages[titles.index(str(sheet))]
        elif sheet and str(sheet).isdecimal() and 1 <= int(sheet) <= len(pages):
            page = pages[int(sheet) - 1]
        elif sheet is None and len(visible) <= 1:
            page = (visible or filled or pages)[0]
        else:
            problem = "several sheets with data" if sheet is None else f"no sheet {sheet!r}"
            raise InputError(f"{path} has {problem}. Set `{key}` to one of {quote(titles, 20)}.")
        rows = {
            line: {k: _as_shown(value) for k, value in enumerate(row, start=1) if value is not None}
            for line, row in enumerate(page.values, start=1)
            if row
        }
    width = len({k for row in rows.values() for k in row})
    check_padding(path, len(rows), width, sum(map(len, rows.values())))
    cells = pd.DataFrame(list(rows.values()), index=list(rows)).sort_index(axis=1)
    return Table(path, cells.apply(to_cells), f"sheet {page.title!r}", unit="row")


def read_parquet(path: Path, data: bytes, source: FileSource) -> Table:
    with parsing(path, "Parquet"):
        file = parquet.ParquetFile(pa.BufferReader(data))
        about = file.metadata
        check_columns(path, about.num_columns)
        groups = map(about.row_group, range(about.num_row_groups))
        check_unpacked_size(path, len(data), sum(group.total_byte_size for group in groups))
        if (size := about.num_rows * about.num_columns) > MAX_PARQUET_CELLS:
            raise InputError(f"{path} has {size:,} cells, and the limit is {MAX_PARQUET_CELLS:,}.")
        table = file.read()
        # pandas stores a frame's index last: a named one holds ids, an unnamed one row numbers.
        index = (table.schema.pandas_metadata or {}).get("index_columns", [])
        stored = dict.fromkeys([*(n for n in index if isinstance(n, str)), *table.column_names])
        columns: dict[str, object] = {}
        for name in stored:
            if not name.startswith("__index_level_"):
                columns |= _as_text(name, table[name], len(columns) + 1, source)
            elif not pa.types.is_integer(table[name].type):
                columns |= _as_text("id", table[name], len(columns) + 1, source)
    return Table.from_columns(path, columns, "Parquet", "row")


def _as_shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _as_text(
    name: str, column: pa.ChunkedArray, position: int, source: FileSource
) -> dict[str, object]:
    if pa.types.is_nested(column.type):
        return spread(name, column.to_pylist(), position, source)
    return {name: pd.Series(column.cast(pa.string()), dtype=TEXT)}


def spread(name: str, values: list[object], position: int, source: FileSource) -> dict[str, object]:
    """A column for each entry of equally long numeric vectors. Labels and other lists get `;`."""
    named = [simplify(str(column)) for column in (source.label, source.edge_label) if column]
    are_labels = simplify(name) in (*LABEL_HEADINGS, *named) or str(position) in named
    lists = [value for value in values if isinstance(value, list)]
    if (
        not are_labels
        and len({len(items) for items in lists}) == 1
        and all(
            isinstance(item, float | int | np.number | np.bool_)
            for items in lists
            for item in items
        )
    ):
        check_columns(f"The vector {name!r}", len(lists[0]))
        frame = pd.DataFrame(
            [value if isinstance(value, list) else [] for value in values], dtype=float
        )
        return {f"{name}[{k}]": frame[k] for k in frame}
    return {name: [";".join(map(str, v)) if isinstance(v, list) else v for v in values]}
