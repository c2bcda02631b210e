"""Rows and entries of a product of three sparse matrices, which is never formed whole."""

from typing import TypeAlias

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.kernels.jit import kernel

Csr: TypeAlias = tuple[Ints, Ints, Floats]
"""`indptr`, `indices` and `data`. Unsigned indices spare numba its check for negative ones."""


@kernel(fastmath=True)
def add_rows(first: Csr, second: Csr, third: Csr, rows: Ints, out: Floats) -> None:
    """Add these rows of first × second × third to `out`."""
    indptr, indices, data = third
    sums, seen, reached = _tables(len(indptr) - 1)
    for k, row in enumerate(rows):
        own = out[k]
        for x in reached[: _spread(first, second, row, sums, seen, reached)]:
            value, sums[x], seen[x] = sums[x], 0, False
            for at in range(indptr[x], indptr[x + 1]):
                own[indices[at]] += value * data[at]


@kernel(fastmath=True)
def entries(first: Csr, second: Csr, transposed: Csr, inner: int, pairs: Pairs) -> Floats:
    """These entries of first × second × `transposed`ᵀ, where `second` has `inner` columns.

    It is fastest when pairs with the same row follow each other.
    """
    indptr, indices, data = transposed
    sums, seen, reached = _tables(inner)
    found, row, count = np.zeros(len(pairs), np.float32), -1, 0
    for k in range(len(pairs)):
        if pairs[k, 0] != row:
            for x in reached[:count]:
                sums[x], seen[x] = 0, False
            row = pairs[k, 0]
            count = _spread(first, second, row, sums, seen, reached)
        total = np.float32(0)
        for at in range(indptr[pairs[k, 1]], indptr[pairs[k, 1] + 1]):
            total += sums[indices[at]] * data[at]
        found[k] = total
    return found


@kernel()
def _tables(size: int) -> tuple[Floats, Ints, Ints]:
    return np.zeros(size, np.float32), np.zeros(size, np.uint8), np.empty(size + 1, np.uint32)


@kernel(fastmath=True)
def _spread(first: Csr, second: Csr, row: int, sums: Floats, seen: Ints, reached: Ints) -> int:
    """Put a row of first × second in `sums`, list its columns in `reached`, and count them."""
    (indptr, indices, data), count = second, 0
    for at in range(first[0][row], first[0][row + 1]):
        j, value = first[1][at], first[2][at]
        for onward in range(indptr[j], indptr[j + 1]):
            x = reached[count] = indices[onward]
            count += 1 - seen[x]
            seen[x] = 1
            sums[x] += value * data[onward]
    return count
