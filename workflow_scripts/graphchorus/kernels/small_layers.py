"""Dense layers and activations on tables so small that calling a library would take longer.

A row's result does not depend on the other rows. As in `blocks`, no bounds are checked.
"""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import (
    BLOCK,
    Vector,
    load,
    loader,
    multiply_add,
    repeated,
    repeater,
    store,
    total,
)
from graphchorus.kernels.jit import inlined, kernel

ROWS, LANES = 8, 16
"""The sums that a matrix product keeps in registers."""
LOWEST_EXPONENT = np.float32(-30)
"""Below it, exp is lost beside 1, and its products would be denormal numbers, which are slow."""

_load, _repeated = loader(Vector(LANES)), repeater(Vector(LANES))
_LOG2_E, _LN_2 = np.float32(np.log2(np.e)), np.float32(np.log(2))
_TAYLOR = tuple(np.float32(1 / factorial) for factorial in (720, 120, 24, 6, 2, 1, 1))

layer = kernel(_nrt=False, fastmath={"contract", "nnan", "nsz"}, error_model="numpy")
"""For a loop over tables that it is given. Sums keep their order."""


@inlined
def whole_rows(count: int) -> int:
    """The next multiple of `ROWS`."""
    return (count + ROWS - 1) // ROWS * ROWS


@layer
def clear(table: Floats, rows: int) -> None:
    for row in range(rows):
        for column in range(0, table.shape[1], LANES):
            store(table, row, column, _repeated(0))


@layer
def add_product(c: Floats, a: Floats, b: Floats) -> None:
    """C += A B. A has whole `ROWS`, B has whole `LANES`, and B and C may have further rows."""
    for i in range(0, len(a), ROWS):
        for j in range(0, b.shape[1], LANES):
            c0, c1, c2 = _load(c, i, j), _load(c, i + 1, j), _load(c, i + 2, j)
            c3, c4, c5 = _load(c, i + 3, j), _load(c, i + 4, j), _load(c, i + 5, j)
            c6, c7 = _load(c, i + 6, j), _load(c, i + 7, j)
            own = a[i : i + ROWS]
            for k in range(a.shape[1]):
                strip = _load(b, k, j)
                c0 = multiply_add(_repeated(own[0, k]), strip, c0)
                c1 = multiply_add(_repeated(own[1, k]), strip, c1)
                c2 = multiply_add(_repeated(own[2, k]), strip, c2)
                c3 = multiply_add(_repeated(own[3, k]), strip, c3)
                c4 = multiply_add(_repeated(own[4, k]), strip, c4)
                c5 = multiply_add(_repeated(own[5, k]), strip, c5)
                c6 = multiply_add(_repeated(own[6, k]), strip, c6)
                c7 = multiply_add(_repeated(own[7, k]), strip, c7)
            store(c, i, j, c0)
            store(c, i + 1, j, c1)
            store(c, i + 2, j, c2)
            store(c, i + 3, j, c3)
            store(c, i + 4, j, c4)
            store(c, i + 5, j, c5)
            store(c, i + 6, j, c6)
            store(c, i + 7, j, c7)


@layer
def dense(x: Floats, w: Floats, y: Floats, active: Ints) -> None:
    """y = ReLU(x W + b), where b is W's last row and y is a table of one row of whole blocks.

    `active` is room for the places of x's non-zero entries, the only rows of W that are read.
    """
    count = _non_zero(x, active)
    for j in range(0, w.shape[1], BLOCK):
        sums = load(w, len(x), j)
        for k in active[:count]:
            sums = multiply_add(repeated(x[k]), load(w, k, j), sums)
        store(y, 0, j, sums)
    for j in range(w.shape[1]):
        y[0, j] = max(y[0, j], np.float32(0))


@layer
def dense_gradients(x: Floats, w: Floats, dy: Floats, dw: Floats, dx: Floats, active: Ints) -> None:
    """From the gradient `dy` of x W + b, add to ∂W and write ∂x, which is 0 wherever x is."""
    count = _non_zero(x, active)
    for k in range(len(x)):
        dx[k] = 0
    for j in range(0, w.shape[1], BLOCK):
        own = load(dy, 0, j)
        store(dw, len(x), j, multiply_add(repeated(1), own, load(dw, len(x), j)))
        for k in active[:count]:
            store(dw, k, j, multiply_add(repeated(x[k]), own, load(dw, k, j)))
            dx[k] += total(multiply_add(own, load(w, k, j), repeated(0)))


@layer
def exp_in_place(x: Floats) -> None:
    """For values of at most 0."""
    for k in range(len(x)):
        x[k] = _exp(x[k])


@layer
def tanh(x: Floats, y: Floats, rows: int) -> None:
    one = np.float32(1)
    for row in range(rows):
        for j in range(x.shape[1]):
            falling = _exp(np.float32(-2) * abs(x[row, j]))
            y[row, j] = np.copysign((one - falling) / (one + falling), x[row, j])


@kernel(forceinline=True, _nrt=False, fastmath={"contract", "nnan", "nsz"})
def _exp(x: np.float32) -> np.float32:
    """eˣ = 2ⁿ eʳ with a small r, in arithmetic that is vectorised, as libm's is not."""
    x = max(x, LOWEST_EXPONENT)
    n = np.floor(x * _LOG2_E + np.float32(0.5))
    r, series = x - n * _LN_2, np.float32(0)
    for coefficient in _TAYLOR:
        series = series * r + coefficient
    return series * np.int32((np.int32(n) + 127) << 23).view(np.float32)


@inlined
def _non_zero(x: Floats, places: Ints) -> int:
    count = 0
    for k in range(len(x)):
        places[np.uintp(count)] = k
        count += x[k] != 0
    return count
