"""Averaging each node's neighbours' rows of a wide table."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import BLOCK, load, multiply_add, repeated, store, total
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.negative_sampling import prefetch_row

LOOKAHEAD = 12
"""The arcs by which a row is fetched before its use."""


@kernel(nogil=True)
def average_neighbours(
    indptr: Ints,
    indices: Ints,
    weights: Floats,
    table: Floats,
    means: Floats,
    sums: Floats,
    share: float,
    start: int,
    stop: int,
) -> None:
    """Write these nodes' weighted `means`, and add each to `sums` at the length `share`.

    The tables come from `blocks.zero_table`.
    """
    last, zeros = len(indices) - 1, repeated(np.float32(0))
    for node in range(start, stop):
        strength, squares = 1e-300, zeros
        for arc in range(indptr[node], indptr[node + 1]):
            prefetch_row(table, indices[min(arc + LOOKAHEAD, last)])
            strength += weights[arc]
        unit = 1 / strength
        for column in range(0, table.shape[1], BLOCK):
            mean = zeros
            for arc in range(indptr[node], indptr[node + 1]):
                weight = repeated(np.float32(weights[arc] * unit))
                mean = multiply_add(weight, load(table, indices[arc], column), mean)
            store(means, node, column, mean)
            squares = multiply_add(mean, mean, squares)
        length = np.sqrt(total(squares))
        if share and length:
            scale = repeated(np.float32(share / length))
            for column in range(0, table.shape[1], BLOCK):
                added = multiply_add(scale, load(means, node, column), load(sums, node, column))
                store(sums, node, column, added)
