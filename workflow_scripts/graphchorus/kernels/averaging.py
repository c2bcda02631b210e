"""Averaging each node's neighbours' rows of a table, which is FastRP's one step."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import (
    FLOATS_PER_CACHE_LINE,
    Vector,
    loader,
    multiply_add,
    prefetch,
    repeater,
    store,
    total,
)
from graphchorus.kernels.jit import kernel

WIDTH = 32
"""The floats in a row. So narrow a table stays in the CPU's caches for longer."""
LOOKAHEAD = 24
"""The arcs by which a row is fetched before its use."""

_load, _repeated = loader(Vector(WIDTH)), repeater(Vector(WIDTH))


@kernel(nogil=True)
def fill_with_signs(table: Floats, bits: Ints, scales: Floats) -> None:
    """`table[i, c]` is `scales[i]` times bit c of `bits[i, 0]` less bit c of `bits[i, 1]`."""
    for node in range(len(table)):
        plus, minus, scale = bits[node, 0], bits[node, 1], scales[node]
        for column in range(WIDTH):
            bit = np.uint32(1 << column)
            table[node, column] = scale * (np.float32(plus & bit > 0) - np.float32(minus & bit > 0))


@kernel(nogil=True, error_model="numpy")
def average_neighbours(
    indptr: Ints,
    indices: Ints,
    weights: Floats,
    strengths: Floats,
    table: Floats,
    means: Floats,
    sums: Floats,
    column: int,
    share: float,
    start: int,
    stop: int,
) -> None:
    """Write these nodes' weighted `means`; add each to `sums` from `column` on, at length `share`.

    `strengths` are the sums of the nodes' weights.
    """
    last, ahead, zeros = np.uintp(len(indices) - 1), np.uintp(LOOKAHEAD), _repeated(0)
    for node in range(start, stop):
        mean, unit = zeros, 1 / strengths[node]
        for arc in range(np.uintp(indptr[node]), np.uintp(indptr[node + 1])):
            for line in range(0, WIDTH, FLOATS_PER_CACHE_LINE):
                prefetch(table, indices[min(arc + ahead, last)], line)
            mean = multiply_add(_repeated(weights[arc] * unit), _load(table, indices[arc], 0), mean)
        store(means, node, 0, mean)
        if share:
            prefetch(sums, node + LOOKAHEAD, column)
            prefetch(sums, node + LOOKAHEAD, column + FLOATS_PER_CACHE_LINE)
            length = np.sqrt(total(multiply_add(mean, mean, zeros)))
            scale = _repeated(share / length if length else 0)
            store(sums, node, column, multiply_add(scale, mean, _load(sums, node, column)))
