"""How differently the graph looks from two nodes, ring by ring (Ribeiro et al., 2017).

A node's ring k holds the nodes exactly k hops away. Their sorted degrees are kept as runs: an
array with one row of (degree, count) for each distinct degree.
"""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.jit import kernel


@kernel()
def structural_distances(
    indptr: Ints, indices: Ints, order: Ints, reach: int, layers: int
) -> Floats:
    """fₖ(u, v) = fₖ₋₁(u, v) + DTW of the two rings k, for nodes up to `reach` apart in `order`.

    Entry [k, i, j] compares order[i] with order[i − 1 − j]. It is infinite where there is no such
    node, and once either ring is empty.
    """
    degrees = np.diff(indptr)
    distinct = np.unique(degrees)
    degree_ranks = np.searchsorted(distinct, degrees)
    distances = np.full((layers, len(order), reach), np.inf)
    # Only the latest nodes' rings are held: all of them together can outgrow the graph by far.
    slots = reach + 1
    runs = np.empty((slots, layers, len(distinct), 2))
    lengths = np.zeros((slots, layers), np.int64)
    for i, node in enumerate(order):
        own = i % slots
        for k, counts in enumerate(ring_counts(indptr, indices, degree_ranks, node, layers)):
            present = np.flatnonzero(counts)
            lengths[own, k] = len(present)
            runs[own, k, : len(present), 0] = distinct[present]
            runs[own, k, : len(present), 1] = counts[present]
        for j in range(min(reach, i)):
            other, total = (i - 1 - j) % slots, 0.0
            for k in range(layers):
                a, b = runs[own, k, : lengths[own, k]], runs[other, k, : lengths[other, k]]
                if len(a) == 0 or len(b) == 0:
                    break
                total += warping_distance(a, b)
                distances[k, i, j] = total
    return distances


@kernel()
def ring_counts(indptr: Ints, indices: Ints, kinds: Ints, root: int, layers: int) -> Ints:
    """Entry [k, c] counts the nodes of kind c that are exactly k hops from `root`."""
    counts = np.zeros((layers, kinds.max() + 1), np.int64)
    seen, queue = np.zeros(len(kinds), np.bool_), np.empty(len(kinds), np.int32)
    seen[root], queue[0] = True, root
    start, stop = 0, 1
    for k in range(layers):
        ring, start = queue[start:stop], stop
        for node in ring:
            counts[k, kinds[node]] += 1
            if k + 1 < layers:
                for neighbour in indices[indptr[node] : indptr[node + 1]]:
                    if not seen[neighbour]:
                        seen[neighbour], queue[stop] = True, neighbour
                        stop += 1
    return counts


@kernel(error_model="numpy")
def warping_distance(a: Floats, b: Floats) -> float:
    """Exact dynamic time warping of two arrays of runs.

    Matching two runs costs (larger degree / smaller degree − 1) × the larger count.
    """
    row = np.full(len(b), np.inf)
    for i in range(len(a)):
        degree, count = a[i, 0], a[i, 1]
        left, diagonal = np.inf, np.inf if i else 0.0
        for j in range(len(b)):
            cost = (max(degree, b[j, 0]) / min(degree, b[j, 0]) - 1) * max(count, b[j, 1])
            above = row[j]
            left = cost + min(min(above, diagonal), left)
            row[j], diagonal = left, above
    return float(row[-1])
