"""Names for the kinds of array that pass between modules, and two searches of large ones."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Bools: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Pairs: TypeAlias = NDArray[np.int64]
"""One row of two node numbers for each pair."""
Arrays: TypeAlias = Mapping[str, NDArray[Any]]
"""Named arrays: what a step returns, and what an `.npz` artifact holds."""


def distinct(numbers: NDArray[Any]) -> NDArray[Any]:
    """`np.unique`, whose hashing takes ten times as long as a sort on millions of numbers."""
    ordered = np.sort(numbers)
    return np.asarray(ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]])


def places_in(ordered: NDArray[Any], values: NDArray[Any], side: Any = "left") -> Ints:
    """`np.searchsorted`, which misses the CPU's caches far less with the values in order."""
    if len(ordered) < 100_000 or values.ndim != 1:
        return np.asarray(np.searchsorted(ordered, values, side))
    order, places = np.argsort(values), np.empty(len(values), np.int64)
    places[order] = np.searchsorted(ordered, values[order], side)
    return places
