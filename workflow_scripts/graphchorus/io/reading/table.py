"""A table of text cells that knows where in its file each one came from."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphchorus.common.arrays import Bools
from graphchorus.common.errors import InputError
from graphchorus.graph.packed_texts import PackedTexts
from graphchorus.io.reading.source import Column
from graphchorus.io.reading.vocabulary import Heading

TEXT = pd.StringDtype("pyarrow")
Cells: TypeAlias = "pd.Series[str]"
"""One column: stripped text, blank where empty, indexed by line and named by position."""
_FEW_CELLS = 2000


@dataclass(frozen=True, eq=False)
class Table:
    """Rows are indexed by their line in the file, and columns by position, both from 1."""

    path: Path
    cells: pd.DataFrame
    layout: str
    """What kind of file it is, in words."""
    headings: dict[int, str] = field(default_factory=dict)
    """By position; empty if the file has none."""
    skipped: dict[str, int] = field(default_factory=dict)
    """How many lines of each kind are not rows."""
    comments: str = ""
    """The comment lines above the table."""
    unit: str = "line"
    """What the index counts."""
    lone: Sequence[str] = ()
    """In an adjacency list, the nodes that have no neighbour on their line."""

    @classmethod
    def from_columns(cls, path: Path, columns: Mapping[str, Any], layout: str, unit: str) -> Self:
        cells = pd.DataFrame(
            {k: to_cells(values) for k, values in enumerate(columns.values(), start=1)}
        )
        cells.index = pd.RangeIndex(1, len(cells) + 1)
        return cls(path, cells, layout, dict(enumerate(columns, start=1)), unit=unit)

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, position: int) -> Cells:
        return self.cells[position]

    @property
    def positions(self) -> list[int]:
        return [int(position) for position in self.cells.columns]

    def row(self, index: int) -> list[str]:
        return self.cells.iloc[index].tolist()

    def title(self, position: int) -> str:
        return self.headings.get(position) or f"column {position}"

    def name(self, position: int) -> Column:
        """Its heading, or its position where that is missing or repeated."""
        heading = self.headings.get(position, "")
        return heading if heading and self._times_used[heading] == 1 else position

    @cached_property
    def _times_used(self) -> Counter[str]:
        return Counter(self.headings.values())

    def find(self, key: str, column: Column) -> int:
        """The position of the column that the setting `key` names."""
        exact = [k for k, heading in self.headings.items() if heading == str(column)]
        is_position = str(column).isdecimal() and int(column) in self.positions
        if len(exact) == 1 and not (is_position and isinstance(column, int)):
            return exact[0]
        if is_position:
            return int(column)
        for spell in (simplify, lambda heading: Heading.of(heading).text):
            found = [k for k, text in self.headings.items() if spell(text) == spell(str(column))]
            if len(found) > 1 and spell is simplify:
                raise InputError(
                    f"{self.path}: columns {found[0]} and {found[1]} are both headed {column!r}. "
                    f"Set `{key}: {found[0]}` or `{key}: {found[1]}`."
                )
            if len(found) == 1:
                return found[0]
        titles = quote([self.title(position) for position in self.positions], most=40)
        raise InputError(f"{key}: {self.path} has no column {column!r}. Its columns are {titles}.")

    def option(self, key: str, position: int) -> str:
        """The setting that names this column, as a config would hold it."""
        name = self.name(position)
        if isinstance(name, int) or name.isdecimal():
            return f"`{key}: {position}`"
        return f"`{key}: {name if name.isidentifier() else repr(name)}`"

    def filled(self) -> Bools:
        """Rows × columns."""
        filled = np.empty(self.cells.shape, bool, order="F")
        for column, (_, cells) in zip(filled.T, self.cells.items(), strict=True):
            column[:] = are_filled(cells)
        return filled

    def only(self, positions: list[int]) -> Self:
        headings = {k: self.headings[k] for k in positions if self.headings}
        return replace(self, cells=self.cells[positions], headings=headings)

    def without(self, rows: Bools, kind: str) -> Self:
        """The other rows, with these counted as skipped lines of this kind."""
        if not rows.any():
            return self
        skipped = self.skipped | {kind: self.skipped.get(kind, 0) + int(rows.sum())}
        return replace(self, cells=kept_rows(self.cells, ~rows), skipped=skipped)

    def release(self, positions: Iterable[int]) -> None:
        """Give back the memory of columns that are no longer needed. Their headings stay."""
        for position in positions:
            del self.cells[position]
        release_memory()

    def refuse(self, position: int, wrong: Bools, problem: str) -> None:
        """Raise an error about the column's first `wrong` cell, if there is one."""
        if wrong.any():
            row, others = int(wrong.argmax()), int(wrong.sum()) - 1
            value = self[position].iloc[row]
            raise InputError(
                f"{self.path}, {self.unit} {self.cells.index[row]}"
                + (f" (and {others:,} more)" if others else "")
                + f": {quote([value]) if value else 'the blank'} in {self.title(position)!r} "
                + problem
            )


def release_memory() -> None:
    """Arrow keeps what it has freed, where NumPy cannot use it."""
    pa.default_memory_pool().release_unused()


def to_cells(values: Any) -> Cells:
    """Any values as text; a missing one is blank."""
    if isinstance(values, PackedTexts):
        values = pa.array(values)
    elif not isinstance(values, pd.Series | np.ndarray | pa.Array | pa.ChunkedArray):
        values = pd.Series(values, dtype=object)
    cells = pd.Series(values, dtype=TEXT).fillna("")
    texts = pa.chunked_array(map(stripped, chunks_of(cells).chunks), pa.large_string())
    return pd.Series(texts, cells.index, TEXT, cells.name)


def stripped(texts: pa.Array) -> pa.Array:
    """Without surrounding spaces. Looking for any is much cheaper than the copy."""
    if len(texts) > _FEW_CELLS and len((own := PackedTexts.of(texts)).utf8):
        ends = (own.utf8.take(at, mode="clip") for at in (own.offsets, own.offsets - 1))
        if all(end.view(np.int8).min() > ord(" ") for end in ends):  # Beyond ASCII is negative.
            return texts
    return pc.utf8_trim_whitespace(texts)


def chunks_of(*columns: Cells) -> pa.ChunkedArray:
    """The columns end to end, without a copy."""
    arrays = (pa.array(column.array) for column in columns)
    chunks = [chunk for each in arrays for chunk in getattr(each, "chunks", [each])]
    return pa.chunked_array(chunks, pa.large_string())


def are_filled(cells: Cells) -> Bools:
    lengths = map(pc.binary_length, chunks_of(cells).chunks)
    return np.concatenate([np.empty(0, bool), *(np.asarray(each) > 0 for each in lengths)])


def every(cells: Cells, step: int) -> Cells:
    """`cells.iloc[::step]`, for which Arrow would first copy the whole column."""
    taken, first = [], 0
    for chunk in chunks_of(cells).chunks:
        taken.append(chunk.take(np.arange(first, len(chunk), step)))
        first = (first - len(chunk)) % step
    texts = pa.chunked_array(taken, pa.large_string()).combine_chunks()
    return pd.Series(texts, cells.index[::step], TEXT, cells.name)


def kept_rows(cells: pd.DataFrame, kept: Bools) -> pd.DataFrame:
    """Without a copy, if only rows at the top and the bottom go."""
    first, count = int(kept.argmax()) if len(kept) else 0, np.count_nonzero(kept)
    return cells.iloc[first : first + count] if kept[first : first + count].all() else cells[kept]


def to_bools(answers: "pd.Series[Any] | pd.DataFrame") -> Bools:
    return np.array(answers.to_numpy(bool))


def is_among(cells: Cells, values: Iterable[str]) -> Bools:
    return to_bools(cells.isin(list(values)))


def simplify(heading: str) -> str:
    """A heading without its case, its comment mark and its ways of spacing words."""
    return re.sub(r"[\s_-]+", "_", heading.casefold().lstrip("#%: ").strip())


def quote(values: Sequence[str], most: int = 3) -> str:
    shown = [repr(value if len(value) <= 60 else f"{value[:60]}…") for value in values[:most]]
    return ", ".join(shown) + (", …" if len(values) > most else "")
