"""A graph's rows as they were listed, before repeated pairs merge into edges."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints, Pairs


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

    def __getitem__(self, kept: Bools | Ints) -> Self:
        columns: dict[str, Any]
        columns = {name: v[kept] for name, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, **columns)

    def merged_weights(self, edge_of_row: Ints, n_edges: int) -> Floats:
        if self.weights is None:
            return np.ones(n_edges)
        merged = np.zeros(n_edges)
        (np.maximum if self.merge == "max" else np.add).at(merged, edge_of_row, self.weights)
        return merged / np.bincount(edge_of_row) if self.merge == "mean" else merged
