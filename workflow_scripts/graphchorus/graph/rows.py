"""A graph's rows as they were listed, before repeated pairs merge into edges."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints, Pairs

HALF_LIFE = 0.15
"""In a forecast, a row's weight halves each time that this share of the rows has followed it."""


@dataclass(frozen=True, eq=False)
class Rows:
    """Pairs that may repeat, without self-loops."""

    pairs: Pairs
    weights: Floats | None = None
    """Without weights, an edge weighs 1 however often it is listed."""
    times: Floats | None = None
    """A number as given, or a date's seconds since 1970."""
    relations: Ints | None = None
    """Each row's place in the graph's `relation_names`."""
    merge: str = "sum"
    """How the weights of a repeated pair combine: `sum`, `max` or `mean`."""
    dated: bool = False
    """Whether the times were written as dates."""
    horizon: float = 0.0
    """If the graph is to be forecast, how far ahead: a share of the rows so far."""
    by_duration: bool = False
    """Whether the horizon is instead in the unit of the times."""

    def __getitem__(self, kept: Bools | Ints | slice) -> Self:
        columns: dict[str, Any]
        columns = {name: v[kept] for name, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, **columns)

    def in_time(self) -> Ints | slice:
        """What puts them in the order of their times. A large forecast's are so already."""
        assert self.times is not None
        return slice(None) if (self.times[:-1] <= self.times[1:]).all() else np.argsort(self.times)

    def between(self, start: float, end: float) -> Self:
        """Those from the one time to just before the other."""
        assert self.times is not None
        rows = np.flatnonzero((start <= self.times) & (self.times < end))
        together = len(rows) and rows[-1] - rows[0] < len(rows)
        return self[slice(rows[0], rows[-1] + 1) if together else rows]

    def decay(self, half_life: float) -> Floats:
        """What each row counts for: half, once this share of the rows has followed it."""
        assert self.times is not None
        order, worth = self.in_time(), np.empty(len(self.times))
        later = len(worth) - np.searchsorted(ordered := self.times[order], ordered, "right")
        worth[order] = 0.5 ** (later / (half_life * len(later)))
        return worth

    def merged_weights(self, edge_of_row: Ints, n_edges: int) -> Floats:
        if self.weights is None and not self.horizon:
            return np.ones(n_edges)
        weights, merge = (1, "max") if self.weights is None else (self.weights, self.merge)
        if self.horizon:
            weights = weights * self.decay(HALF_LIFE)
        merged = np.zeros(n_edges)
        (np.maximum if merge == "max" else np.add).at(merged, edge_of_row, weights)
        return merged / np.bincount(edge_of_row) if merge == "mean" else merged
