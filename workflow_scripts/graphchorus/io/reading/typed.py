"""Workbooks, Parquet files and frames, whose typed cells become the text that people see."""

import io
import warnings
from dataclasses import replace
from decimal import Decimal
from math import isfinite
from pathlib import Path
from typing import Any, cast
from uuid import UUID
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from graphchorus.common.errors import InputError
from graphchorus.io.reading.opening import (
    check_columns,
    check_no_entities,
    check_padding,
    check_unpacked_size,
    parsing,
)
from graphchorus.io.reading.table import Cells, Table, quote, to_cells

MAX_PARQUET_CELLS = 10**9


def read_sheet(path: Path, data: bytes, sheet: int | str | None, key: str) -> Table:
    """Every row of one sheet, titles and headings included. `key` is the setting of `sheet`."""
    from openpyxl import load_workbook

    # openpyxl warns of styles and extensions that it drops, none of which holds data.
    with parsing(path, "xlsx"), warnings.catch_warnings(action="ignore"):
        archive = ZipFile(io.BytesIO(data))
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
            line: {k: as_shown(value) for k, value in enumerate(row, start=1) if value is not None}
            for line, row in enumerate(page.values, start=1)
            if row
        }
    width = len({k for row in rows.values() for k in row})
    check_padding(path, len(rows), width, sum(map(len, rows.values())))
    cells = pd.DataFrame(list(rows.values()), index=list(rows)).sort_index(axis=1)
    return Table(path, cells.apply(to_cells), f"sheet {page.title!r}", unit="row")


def read_parquet(path: Path, data: bytes) -> Table:
    with parsing(path, "Parquet"):
        file = parquet.ParquetFile(pa.BufferReader(data))
        about = file.metadata
        check_columns(path, about.num_columns)
        groups = map(about.row_group, range(about.num_row_groups))
        check_unpacked_size(path, len(data), sum(group.total_byte_size for group in groups))
        if (size := about.num_rows * about.num_columns) > MAX_PARQUET_CELLS:
            raise InputError(f"{path} has {size:,} cells, and the limit is {MAX_PARQUET_CELLS:,}.")
        frame = file.read().to_pandas(types_mapper=pd.ArrowDtype).rename(columns=str)
        return replace(read_frame(path, frame), layout="Parquet")


def read_frame(path: Path, frame: pd.DataFrame) -> Table:
    """A named index comes first. So does one of texts, or the margin of a matrix."""
    check_columns(path, frame.shape[1])
    index, headed = frame.index, [*frame.columns] != [*range(frame.shape[1])]
    columns: list[tuple[str, Any]] = [(str(name), values) for name, values in frame.items()]
    levels = [(str(name or ""), index.get_level_values(k)) for k, name in enumerate(index.names)]
    square = len(index) > 3 and index.equals(frame.columns)
    if any(index.names) or index.dtype.kind not in "iu" or square:
        columns, headed = [*levels, *columns], True
    elif path.name == "the frame of nodes" and headed:
        columns += levels
    cells = pd.DataFrame({k: as_text(values) for k, (_, values) in enumerate(columns, 1)})
    headings = {k: name for k, (name, _) in enumerate(columns, 1) if headed}
    return Table(path, cells.set_axis(cells.index + 1), "a DataFrame", headings, unit="row")


def as_shown(value: object) -> str:
    """A whole number in full, and a list with `;` between its items."""
    if isinstance(value, list | tuple | np.ndarray):
        check_columns("A vector", len(value))
        items = (int(item) if isinstance(item, bool | np.bool_) else item for item in value)
        return ";".join(map(as_shown, items))
    if isinstance(value, bool):
        return str(value).upper()
    whole = isinstance(value, float | np.floating | Decimal) and isfinite(value) and not value % 1
    return "" if value is None else str(int(cast(float, value)) if whole else value)


def as_text(values: Any) -> Cells:
    try:
        column = pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # Its cells are of several types.
        return to_cells([as_shown(value) for value in values.where(values.notna(), None)])
    if getattr(column.type, "storage_type", column.type) == pa.binary(16):
        return to_cells([v and str(UUID(bytes=getattr(v, "bytes", v))) for v in column.to_pylist()])
    if pa.types.is_nested(column.type) or pa.types.is_decimal(column.type):
        return to_cells([as_shown(value) for value in column.to_pylist()])
    texts = column.cast(pa.large_string())
    if pa.types.is_floating(column.type):
        whole = pc.and_(pc.equal(pc.floor(column), column), pc.less(pc.abs(column), 2.0**63))
        texts = pc.if_else(whole, column.cast(pa.int64(), safe=False).cast(texts.type), texts)
    return to_cells(texts)
