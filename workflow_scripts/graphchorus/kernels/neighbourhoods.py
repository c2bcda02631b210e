"""Single passes over a graph's rows, which must be those of a symmetric matrix."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.jit import kernel

VOTERS, ROUNDS = 12, 4


@kernel(nogil=True)
def rows_in_order(indptr: Ints, indices: Ints, values: Floats, order: Ints) -> tuple[Ints, Floats]:
    """The indices and any `values`, with each row's neighbours as they come in `order`."""
    ordered, moved, free = np.empty_like(indices), np.empty_like(values), indptr[:-1].copy()
    for x in order:
        for arc in range(indptr[x], indptr[x + 1]):
            place = free[indices[arc]]
            ordered[place], free[indices[arc]] = x, place + 1
            if len(values):
                moved[place] = values[arc]
    return ordered, moved


@kernel(nogil=True)
def sums_and_maxima(indptr: Ints, indices: Ints, table: Floats) -> tuple[Floats, Floats]:
    """Of each node's neighbours' rows of a table that has nothing negative."""
    sums, maxima = np.zeros_like(table), np.zeros_like(table)
    for u in range(len(table)):
        for arc in range(indptr[u], indptr[u + 1]):
            for k in range(table.shape[1]):
                sums[u, k] += table[indices[arc], k]
                maxima[u, k] = max(maxima[u, k], table[indices[arc], k])
    return sums, maxima


@kernel(nogil=True)
def communities(indptr: Ints, indices: Ints) -> Ints:
    """A rough label for each node, by a few rounds of votes among each row's first entries.

    Nodes that are visited by label find their neighbours still in the CPU's caches.
    """
    labels, votes = np.arange(len(indptr) - 1).astype(np.int32), np.empty(VOTERS, np.int32)
    for _ in range(ROUNDS):
        for u in range(len(labels)):
            count, most = min(indptr[u + 1] - indptr[u], VOTERS), 0
            for k in range(count):
                votes[k] = labels[indices[indptr[u] + k]]
            for k in range(count):
                same = 0
                for other in range(k, count):
                    same += votes[other] == votes[k]
                if same > most:
                    most, labels[u] = same, votes[k]
    return labels
