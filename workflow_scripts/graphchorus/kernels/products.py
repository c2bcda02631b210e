"""A sparse matrix times a narrow table that is too long for the CPU's caches."""

from typing import Any

from numba import types

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import (
    FLOATS_PER_CACHE_LINE,
    TABLE,
    address,
    emit_multiply_add,
    emit_repeated,
    intrinsic,
    prefetch,
)
from graphchorus.kernels.jit import kernel

LANES = FLOATS_PER_CACHE_LINE
LOOKAHEAD = 32
"""The entries by which a row is fetched before its use."""


@intrinsic
def _add_line(
    typing: Any, sums: Any, row: Any, table: Any, other: Any, column: Any, weight: Any
) -> Any:
    """`sums[row] += weight * table[other]`, in the `LANES` columns from `column`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        into, source = (
            address(context, builder, [*args[k : k + 2], args[4]], LANES) for k in (0, 2)
        )
        terms = builder.load(source, align=4), builder.load(into, align=4)
        added = emit_multiply_add(builder, emit_repeated(builder, args[5], LANES), *terms)
        builder.store(added, into, align=4)

    return types.void(TABLE, types.intp, TABLE, types.intp, types.intp, types.float32), emit


@kernel()
def add_product(indptr: Ints, indices: Ints, weights: Floats, table: Floats, sums: Floats) -> None:
    """`sums += matrix @ table`. All floats are float32, and a table's width is whole `LANES`."""
    last = len(indices) - 1
    for row in range(len(sums)):
        for column in range(0, table.shape[1], LANES):
            for entry in range(indptr[row], indptr[row + 1]):
                prefetch(table, indices[min(entry + LOOKAHEAD, last)], column)
                _add_line(sums, row, table, indices[entry], column, weights[entry])
