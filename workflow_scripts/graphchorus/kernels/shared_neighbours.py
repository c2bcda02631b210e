"""Sums over the neighbours that two nodes share."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.kernels.jit import kernel


@kernel()
def sum_over_shared(indptr: Ints, indices: Ints, pairs: Pairs, values: Floats) -> Floats:
    """Σ values[z] over z ∈ N(u) ∩ N(v), for each pair (u, v).

    A node's neighbours are marked once for all the pairs in which it has the more, so a hub
    costs only beside another. Rounding keeps equal sums tied, whatever the order of their terms.
    """
    latest, earlier = np.full(len(values), -1), np.empty(len(pairs), np.int64)
    for k in range(len(pairs)):
        u, v = pairs[k, 0], pairs[k, 1]
        many = u if indptr[u + 1] - indptr[u] > indptr[v + 1] - indptr[v] else v
        earlier[k], latest[many] = latest[many], k
    sums, marks = np.empty(len(pairs), np.float32), np.zeros(len(values))
    for many in np.flatnonzero(latest >= 0):
        k = latest[many]
        for arc in range(indptr[many], indptr[many + 1]):
            marks[indices[arc]] = values[indices[arc]]
        while k >= 0:
            few, total = pairs[k, 0] + pairs[k, 1] - many, 0.0
            for arc in range(indptr[few], indptr[few + 1]):
                total += marks[indices[arc]]
            sums[k], k = total, earlier[k]
        for arc in range(indptr[many], indptr[many + 1]):
            marks[indices[arc]] = 0
    return sums
