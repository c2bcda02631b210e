"""Joining some subgraphs into one graph, for a neural network to read in one pass."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Ints
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.subgraphs import Subgraphs


class Union(NamedTuple):
    """Disjoint subgraphs as one symmetric CSR matrix A + I, with sorted rows."""

    starts: Ints
    """The first row of each subgraph, and then the number of rows."""
    origins: Ints
    """Each row's number in the `Subgraphs` that it came from."""
    indptr: Ints
    rows: Ints
    columns: Ints
    mirrors: Ints
    """For the entry (i, j), the number of the entry (j, i)."""


@kernel()
def disjoint_union(subgraphs: Subgraphs, chosen: Ints) -> Union:
    """The `chosen` subgraphs side by side, with a loop on every node."""
    starts = np.zeros(len(chosen) + 1, np.int64)
    for b, k in enumerate(chosen):
        starts[b + 1] = starts[b] + subgraphs.starts[k + 1] - subgraphs.starts[k]

    origins, indptr = np.empty(starts[-1], np.int64), np.zeros(starts[-1] + 1, np.int32)
    for b, k in enumerate(chosen):
        for i in range(starts[b], starts[b + 1]):
            origins[i] = origin = subgraphs.starts[k] + i - starts[b]
            indptr[i + 1] = indptr[i] + subgraphs.indptr[origin + 1] - subgraphs.indptr[origin] + 1

    # Each node in turn enters itself in its neighbours' rows, which leaves every row sorted.
    columns, free = np.empty(indptr[-1], np.int32), indptr.copy()
    for b in range(len(chosen)):
        for j in range(starts[b], starts[b + 1]):
            columns[free[j]] = j
            free[j] += 1
            for entry in range(subgraphs.indptr[origins[j]], subgraphs.indptr[origins[j] + 1]):
                i = starts[b] + subgraphs.neighbours[entry]
                columns[free[i]] = j
                free[i] += 1

    rows, mirrors, free = np.empty_like(columns), np.empty_like(columns), indptr.copy()
    for i in range(len(origins)):
        for entry in range(indptr[i], indptr[i + 1]):
            rows[entry], mirrors[entry] = i, free[columns[entry]]
            free[columns[entry]] += 1
    return Union(starts, origins, indptr, rows, columns, mirrors)
