"""Sparse linear systems whose solutions are sums over walks."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.jit import kernel


@kernel()
def solve_by_sweeps(indptr: Ints, indices: Ints, data: Floats, b: Floats) -> Floats:
    """X = B + M X for a CSR matrix M, by Gauss–Seidel sweeps until one changes nothing.

    M and B must have no negative entry, and M a spectral radius under 1. X then only grows, even
    after rounding, so it comes to rest. A tolerance would stop before the tiny entries are right.
    """
    x = np.zeros_like(b)
    total = np.empty(b.shape[1])
    changed = True
    while changed:
        changed = False
        for row in range(len(b)):
            for c in range(len(total)):
                total[c] = b[row, c]
            for slot in range(indptr[row], indptr[row + 1]):
                weight, source = data[slot], x[indices[slot]]
                for c in range(len(total)):
                    total[c] += weight * source[c]
            for c in range(len(total)):
                changed |= total[c] > x[row, c]
                x[row, c] = total[c]
    return x
