"""The matrices that spread values over a graph's edges, and their products with tables."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Floats
from graphchorus.graph import size
from graphchorus.graph.features import normalise_rows
from graphchorus.graph.graph import Graph


def normalised_adjacency(graph: Graph) -> sparse.csr_array:
    """Â = D^-½ (A + I) D^-½ of Kipf and Welling (2017), where D holds the row sums of A + I.

    A holds the weights, whatever their direction, in units of their median: otherwise their unit
    would decide how much the self-loop counts. Â is symmetric and float64, with sorted rows.
    """
    a = graph.adjacency
    unit = np.median(a.data) if a.nnz else 1
    looped = (a if unit == 1 else a / unit) + sparse.eye_array(graph.n_nodes, format="csr")
    scale = 1 / np.sqrt(looped.sum(axis=1))
    looped.data *= scale.repeat(np.diff(looped.indptr))
    looped.data *= scale[looped.indices]
    looped.sort_indices()
    return looped


def neighbour_means(graph: Graph) -> sparse.csr_array:
    """D⁻¹ A, which averages each node's neighbours by weight. Float32 on a large graph."""
    a = graph.adjacency
    if not size.is_large(graph):
        return normalise_rows(a)
    shares = a.sum(axis=1).repeat(graph.degrees)
    return with_entries(a, np.divide(a.data, shares, shares).astype(np.float32))


def with_entries(matrix: sparse.csr_array, entries: Floats) -> sparse.csr_array:
    """Other values in the same places, whose indices are not copied."""
    return sparse.csr_array((entries, matrix.indices, matrix.indptr), matrix.shape)


def product(matrix: sparse.csr_array, table: Floats) -> Floats:
    return next(powers(matrix, table, 1))


def powers(matrix: sparse.csr_array, table: Floats, steps: int) -> Iterator[Floats]:
    """M T, M² T and so on. With a large graph's matrix they are float32."""
    if matrix.shape[0] + matrix.nnz // 2 <= size.LARGE or not table.size:
        for _ in range(steps):
            yield (table := matrix @ table)
        return

    from graphchorus.kernels.blocks import aligned_zeros
    from graphchorus.kernels.products import LANES, add_product

    columns, weights = table.shape[1], matrix.data.astype(np.float32, copy=False)
    width = -(-columns // LANES) * LANES
    padded = aligned_zeros((len(table), width), np.float32)
    padded[:, :columns] = table
    del table
    for _ in range(steps):
        sums = aligned_zeros((matrix.shape[0], width), np.float32)
        add_product(matrix.indptr, matrix.indices, weights, padded, sums)
        yield (padded := sums)[:, :columns]
