"""A graph's rows as they were listed, before repeated pairs merge into edges."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.graph.graph import Graph


@dataclass(frozen=True, eq=False)
class Rows:
    """Pairs that may repeat, without self-loops."""

    pairs: Pairs
    weights: Floats | None
    """One for each row; without weights, an edge weighs 1 however often it is listed."""
    times: Floats
    """One for each row of a timed graph: a number as given, or a date's seconds since 1970."""
    merge: str = "sum"
    """How the weights of a repeated pair combine: `sum`, `max` or `mean`."""

    def to_graph(self, like: Graph, kept: Bools | Ints | None = None) -> Graph:
        """The nodes, features and direction of `like`, with the edges of the `kept` rows alone."""
        rows = slice(None) if kept is None else kept
        codes, edge_of_row = np.unique(like.encode(self.pairs[rows]), return_inverse=True)
        merged = np.zeros(len(codes))
        if self.weights is None:
            merged += 1
        else:
            combine = np.maximum if self.merge == "max" else np.add
            combine.at(merged, edge_of_row, self.weights[rows])
            if self.merge == "mean":
                merged /= np.bincount(edge_of_row)
        return replace(like, edges=like.decode(codes), weights=merged)

    def to_arrays(self) -> Arrays:
        return {
            "row_pairs": self.pairs,
            "row_times": self.times,
            "row_merge": np.array(self.merge),
            **({} if self.weights is None else {"row_weights": self.weights}),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        weights = arrays.get("row_weights")
        return cls(arrays["row_pairs"], weights, arrays["row_times"], str(arrays["row_merge"]))
