"""Tables of the user's own text: inert as CSV, and exact as Parquet."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from graphchorus.graph.size import row_blocks

# What a spreadsheet would run as a formula. A plain signed number is none.
FORMULA = re.compile(r"(?![+-]\d+(?:\.\d+)?$)\s*[=+@-]")
PLAIN_FLOATS = 2e-4, 1e5
"""Between these, neither Arrow nor NumPy writes an exponent."""


def csv_blocks(table: pd.DataFrame) -> Iterator[bytes]:
    """What `to_csv` writes, with an apostrophe before each cell that a spreadsheet would run."""
    yield table[:0].to_csv(index=False, lineterminator="\n").encode()
    # A column of dates has one format throughout, so only numbers become text block by block.
    columns = [c if _is_plain(c) else c.astype(str) for _, c in table.items()]
    for rows in row_blocks(len(table)) if table.size else ():
        cells = [_cells(column.iloc[rows]) for column in columns]
        for k in np.flatnonzero([kind.kind == "O" for kind in table.dtypes]):
            cells[k] = _quoted(_inert(cells[k]))
        if len(cells) == 1:
            # An empty line would be skipped by readers.
            cells = [pc.if_else(pc.equal(cells[0], ""), '""', cells[0])]
        lines = pc.binary_join_element_wise(*cells, ",")
        yield ("\n".join(lines.to_pylist()) + "\n").encode()


def _is_plain(column: "pd.Series[Any]") -> bool:
    return column.dtype in (np.int32, np.int64, np.float32, np.float64, np.bool_)


def _cells(column: "pd.Series[Any]") -> pa.Array:
    if column.dtype == np.bool_:
        return pc.if_else(column.to_numpy(), "True", "False")
    text = pa.table({"": column})[0].cast(pa.string()).combine_chunks()
    if column.dtype.kind == "f":
        values, (low, high) = column.to_numpy(), PLAIN_FLOATS
        plain = (np.abs(values) > low) & (np.abs(values) < high) | (values == 0)
        whole = pc.binary_join_element_wise(text, ".0", "")
        text = pc.if_else(pc.match_substring(text, "."), text, whole)
        others = ~plain & ~np.isnan(values)
        text = pc.replace_with_mask(text, others, pa.array(values[others].astype(str), pa.string()))
    return text.fill_null("")


def _inert(cells: pa.Array) -> pa.Array:
    # Arrow's patterns cannot look ahead, so they only pick the cells for Python's.
    doubtful = pc.match_substring_regex(cells, r"^[^\pL\pN]")
    safe = ["'" * bool(FORMULA.match(cell)) + cell for cell in cells.filter(doubtful).to_pylist()]
    return pc.replace_with_mask(cells, doubtful, pa.array(safe, pa.string()))


def _quoted(cells: pa.Array) -> pa.Array:
    needed = pc.match_substring_regex(cells, '[",\r\n]')
    doubled = pc.replace_substring(cells.filter(needed), '"', '""')
    return pc.replace_with_mask(cells, needed, pc.binary_join_element_wise('"', doubled, '"', ""))


def write_parts(parts: Iterable[pd.DataFrame], path: Path) -> None:
    """As one table of Parquet, with only one of its parts in memory."""
    tables = (pa.Table.from_pandas(part, preserve_index=False) for part in parts)
    with pq.ParquetWriter(path, (first := next(tables)).schema) as writer:
        for table in chain([first], tables):
            writer.write_table(table.cast(first.schema))


def copy_as_csv(parquet: str, path: Path) -> None:
    """Of the file of that name beside the `path`."""
    with pq.ParquetFile(path.with_name(parquet)) as source, path.open("wb") as file:
        for k in range(source.num_row_groups):
            # Only the first part keeps its headings.
            file.writelines(
                islice(csv_blocks(source.read_row_group(k).to_pandas()), int(k > 0), None)
            )
