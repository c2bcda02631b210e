"""Products of a CSR matrix S with narrow dense tables, for GNNs on graphs with many edges.

The tables' widths are multiples of `LANES`. Indices are unsigned, so numba wraps none around.
"""

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import Vector, loader, multiply_add, repeater, store, total
from graphchorus.kernels.jit import kernel

LANES = 8

_load, _repeated = loader(Vector(LANES)), repeater(Vector(LANES))


@kernel()
def multiply(starts: Ints, columns: Ints, values: Floats, h: Floats, y: Floats) -> None:
    """Y += S H."""
    for row in range(len(y)):
        for lane in range(0, h.shape[1], LANES):
            # Two sums, since each addition must wait for the one before it.
            a, b = _load(y, row, lane), _repeated(0)
            for k in range(starts[row], starts[row + 1]):
                a, b = b, multiply_add(_repeated(values[k]), _load(h, columns[k], lane), a)
            store(y, row, lane, multiply_add(_repeated(1), a, b))


@kernel()
def multiply_transposed(starts: Ints, columns: Ints, values: Floats, y: Floats, h: Floats) -> None:
    """H += Sᵀ Y."""
    for row in range(len(y)):
        for lane in range(0, h.shape[1], LANES):
            own = _load(y, row, lane)
            for k in range(starts[row], starts[row + 1]):
                column = columns[k]
                added = multiply_add(_repeated(values[k]), own, _load(h, column, lane))
                store(h, column, lane, added)


@kernel()
def inner_products(starts: Ints, columns: Ints, y: Floats, h: Floats, products: Floats) -> None:
    """Add Yᵢ · Hⱼ to the product of each entry (i, j)."""
    for row in range(len(y)):
        for lane in range(0, h.shape[1], LANES):
            own = _load(y, row, lane)
            for k in range(starts[row], starts[row + 1]):
                products[k] += total(multiply_add(own, _load(h, columns[k], lane), _repeated(0)))
