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
    owners, ends = np.empty(len(pairs), np.int32), np.zeros(len(values) + 1, np.int64)
    for k in range(len(pairs)):
        u, v = pairs[k, 0], pairs[k, 1]
        owners[k] = u if indptr[u + 1] - indptr[u] > indptr[v + 1] - indptr[v] else v
        ends[owners[k] + 1] += 1
    # A counting sort by that node, after which the pairs are read in order.
    ends, grouped = ends.cumsum(), np.empty((len(pairs), 2), np.uint32)
    for k in range(len(pairs)):
        place = ends[owners[k]]
        grouped[place, 0], grouped[place, 1] = k, pairs[k, 0] + pairs[k, 1] - owners[k]
        ends[owners[k]] += 1
    sums, marks, start = np.empty(len(pairs), np.float32), np.zeros(len(values)), 0
    for many in range(len(values)):
        if start == ends[many]:
            continue
        for arc in range(indptr[many], indptr[many + 1]):
            marks[indices[arc]] = values[indices[arc]]
        for place in range(start, ends[many]):
            few, total = grouped[place, 1], 0.0
            for arc in range(indptr[few], indptr[few + 1]):
                total += marks[np.uint32(indices[arc])]
            sums[grouped[place, 0]] = total
        for arc in range(indptr[many], indptr[many + 1]):
            marks[indices[arc]] = 0
        start = ends[many]
    return sums
