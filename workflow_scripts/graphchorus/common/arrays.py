"""Names for the kinds of array that pass between modules, and searches of large ones."""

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


def first_of_each(codes: Ints, ranks: Ints | None = None) -> Ints:
    """For each distinct code in ascending order, its first row; of those with the least rank."""
    order = np.argsort(codes)
    codes = codes[order]
    starts = np.flatnonzero(np.append(True, codes[1:] != codes[:-1])[: len(codes)])
    if ranks is not None:
        order += ranks[order].astype(np.int64) * len(order)
    return np.asarray(np.minimum.reduceat(order, starts) % max(len(order), 1))


def stable_order(numbers: Ints) -> Ints:
    """A stable `argsort` of numbers that fit 32 bits, by a far faster sort of each with its row."""
    keys = numbers.astype(np.int64) << 32
    keys |= np.arange(len(keys), dtype=np.uint32)
    keys.sort()
    keys &= 2**32 - 1
    return keys
