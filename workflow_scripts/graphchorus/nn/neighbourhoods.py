"""Sampling nodes' neighbours and pooling their features, at a cost that follows the sample."""

from typing import TypeAlias

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Floats, Ints

Table: TypeAlias = sparse.csr_array | Floats
"""Nodes × features."""


def sample_neighbours(
    adjacency: sparse.csr_array,
    nodes: Ints,
    most: int | None,
    importance: Floats,
    rng: np.random.Generator,
) -> sparse.csr_array:
    """A row for each of `nodes`, with `most` of its neighbours, or all where there are fewer.

    They are drawn uniformly, without replacement. An entry is the neighbour's share of the
    `importance` in its row.
    """
    firsts = adjacency.indptr[nodes]
    degrees = adjacency.indptr[nodes + 1] - firsts
    counts = degrees if most is None else np.minimum(degrees, most)
    starts = np.append(0, counts.cumsum())
    rows = np.repeat(np.arange(len(nodes)), counts)
    places = np.arange(len(rows)) - starts[rows]
    if (crowded := counts < degrees).any():
        places[crowded[rows]] = _subsets(degrees[crowded], counts.max(), rng).ravel()
    neighbours = adjacency.indices[firsts[rows] + places]
    weights = importance[neighbours]
    shares = (weights / np.bincount(rows, weights)[rows]).astype(np.float32)
    # With wider indices than the features have, scipy would copy all of those for each product.
    contents = shares, neighbours, starts.astype(neighbours.dtype)
    return sparse.csr_array(contents, shape=(len(nodes), adjacency.shape[1]))


def _subsets(totals: Ints, size: int, rng: np.random.Generator) -> Ints:
    """For each total, `size` distinct numbers below it, by Floyd's algorithm."""
    limits = totals[:, None] - size + np.arange(size)
    picks = rng.integers(limits, endpoint=True)
    for k in range(1, size):
        taken = (picks[:, :k] == picks[:, k, None]).any(axis=1)
        picks[taken, k] = limits[taken, k]
    return picks


def pool_maximum(sample: sparse.csr_array, x: Table) -> Table:
    """Each feature's greatest value among a row's neighbours; zeros where it has none."""
    counts = np.diff(sample.indptr)
    if isinstance(x, np.ndarray):
        pooled = np.zeros((len(counts), x.shape[1]), x.dtype)
        pooled[counts > 0] = np.maximum.reduceat(x[sample.indices], sample.indptr[:-1][counts > 0])
        return pooled

    # Column after column, the values that compete for one cell lie side by side.
    entries = x[sample.indices].tocsc().tocoo()
    rows, columns = np.repeat(np.arange(len(counts)), counts)[entries.row], entries.col
    firsts = np.flatnonzero(np.diff(rows, prepend=-1) | np.diff(columns, prepend=-1))
    greatest = np.maximum.reduceat(entries.data, firsts)
    has_unstored_zero = np.diff(firsts, append=len(rows)) < counts[rows[firsts]]
    greatest[has_unstored_zero & (greatest < 0)] = 0
    return sparse.csr_array((greatest, (rows[firsts], columns[firsts])), (len(counts), x.shape[1]))
