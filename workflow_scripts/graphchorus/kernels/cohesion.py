"""How tightly each node is knit into an undirected graph, given as CSR arrays."""

import numpy as np

from graphchorus.common.arrays import Ints
from graphchorus.kernels.jit import kernel


@kernel()
def core_numbers(indptr: Ints, indices: Ints) -> Ints:
    """For each node, the greatest k for which it survives peeling off nodes of degree under k."""
    n = len(indptr) - 1
    left = (indptr[1:] - indptr[:-1]).astype(np.int64)
    stack = np.empty(n, np.int64)
    for k in range(left.max() + 1):
        height, beyond = 0, 0
        for u in range(n):
            beyond += left[u] > k
            if left[u] == k:
                stack[height] = u
                height += 1
        if not beyond:
            break
        while height:
            height -= 1
            u = stack[height]
            for v in indices[indptr[u] : indptr[u + 1]]:
                if left[v] > k:
                    left[v] -= 1
                    if left[v] == k:
                        stack[height] = v
                        height += 1
    return left


@kernel()
def triangle_counts(indptr: Ints, indices: Ints) -> Ints:
    """The triangles at each node, where each edge is listed at just one end and makes no cycle.

    Listed at the end of lesser degree, no row is longer than √(2 × edges), whatever the hubs.
    """
    n = len(indptr) - 1
    counts, seen_from = np.zeros(n, np.int64), np.full(n, -1)
    for u in range(n):
        for v in indices[indptr[u] : indptr[u + 1]]:
            seen_from[v] = u
        for v in indices[indptr[u] : indptr[u + 1]]:
            for w in indices[indptr[v] : indptr[v + 1]]:
                if seen_from[w] == u:
                    counts[u] += 1
                    counts[v] += 1
                    counts[w] += 1
    return counts
