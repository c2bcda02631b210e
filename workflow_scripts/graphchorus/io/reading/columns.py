"""The profile of a table's columns: the evidence from which they get their roles."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from graphchorus.io.reading.table import Cells, Table, every, is_among, to_bools
from graphchorus.io.reading.values import are_compact_dates, are_dates, are_numbers
from graphchorus.io.reading.vocabulary import FALSE, MISSING_MARKS, TRUE, Heading

SAMPLE_ROWS, MOST_COLUMNS = 50_000, 200
ENOUGH_ROWS = 8
"""In fewer rows, values repeat or differ by chance."""
Kind = Literal["empty", "flags", "dates", "clocks", "integers", "decimals", "mixed", "text"]


@dataclass(eq=False)
class Profile:
    """One column, judged on rows spread evenly over the table."""

    table: Table
    position: int

    @property
    def title(self) -> str:
        return self.table.title(self.position)

    @cached_property
    def heading(self) -> Heading:
        return Heading.of(self.table.headings.get(self.position, ""))

    @cached_property
    def cells(self) -> Cells:
        return every(self.table[self.position], len(self.table) // SAMPLE_ROWS + 1)

    @cached_property
    def values(self) -> Set[str]:
        return set(self.cells.unique().tolist()) - {""}

    @cached_property
    def kind(self) -> Kind:
        """What most of its cells are. The others are mistakes, reported if the column is used."""
        if not len(cells := self._given):
            return "empty"
        if len(self.values) < 20 and {*map(str.lower, self.values)} <= TRUE | FALSE | MISSING_MARKS:
            return "flags"
        if are_dates(cells).mean() > 0.5:
            return "clocks" if cells.str.match(r"\d\d?:\d\d").all() else "dates"
        if (numbers := are_numbers(cells)).mean() < 0.95:
            return "mixed" if numbers.mean() > 0.5 else "text"
        return "integers" if cells[numbers].str.fullmatch(r"-?\d+(\.0+)?").all() else "decimals"

    @cached_property
    def numbers(self) -> "pd.Series[float]":
        return pd.to_numeric(self._given.astype(object), errors="coerce").astype(float)

    @property
    def is_time(self) -> bool:
        """Dates, or Unix timestamps from 1979 on, in seconds or in thousandths of such a unit."""
        if self.kind not in ("integers", "decimals"):
            return self.kind == "dates"
        unix = any(self.numbers.between(3e8 * 1000**k, 4e9 * 1000**k).all() for k in range(4))
        return unix or are_compact_dates(self._given)

    @property
    def is_unique(self) -> bool:
        return len(self.values) == len(self.cells) >= ENOUGH_ROWS

    @property
    def counts_rows(self) -> bool:
        top = self.table[self.position].iloc[:1000]
        digits = to_bools(top.str.fullmatch(r"\d{1,15}")).all()
        return bool(digits and (np.diff(top.to_numpy(np.int64)) == 1).all())

    def shared(self, other: "Profile") -> int:
        """How many values both have. A column and its copy are no two ends, so they share none."""
        copies = to_bools(self.cells == other.cells).mean() > 0.9
        return 0 if copies else len(self.values & other.values)

    def meets(self, other: "Profile") -> bool:
        """Whether a row has one value in both."""
        return bool((self.cells == other.cells).any())

    def avoids(self, other: "Profile") -> bool:
        """Whether they never meet, though two separate numberings often would."""
        by_chance = (self.cells.value_counts() * other.cells.value_counts()).sum() / len(self.cells)
        return bool(by_chance >= 5 and not self.meets(other))

    def determines(self, other: "Profile") -> bool:
        """Whether each of its values goes with one value of the other column."""
        return len(set(zip(self.cells, other.cells, strict=True))) == self.cells.nunique()

    @cached_property
    def _given(self) -> Cells:
        cells = self.cells.iloc[:: len(self.cells) // 1000 + 1]
        return cells[~is_among(cells.str.lower(), ["", *MISSING_MARKS])]


def profile(table: Table) -> list[Profile]:
    """Of a very wide table, only the columns at either edge can have a role without being named."""
    positions = table.positions
    return [Profile(table, k) for k in positions[:MOST_COLUMNS] + positions[MOST_COLUMNS:][-20:]]
