"""Passing states of `WIDTH` floats along the entries of one subgraph's A + I, and back.

The matrix is symmetric CSR, whose `starts` and `columns` are unsigned.
"""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import Vector, loader, multiply_add, repeater, store, total
from graphchorus.kernels.small_layers import exp_in_place, layer

WIDTH = 32

load_state, repeated_state = loader(Vector(WIDTH)), repeater(Vector(WIDTH))


@layer
def average(starts: Ints, columns: Ints, x: Floats, bias: Floats, h: Floats) -> None:
    """H = D⁻¹ ((A + I) X + b), where b is the first row of `bias`."""
    for i in range(len(starts) - 1):
        sums = load_state(bias, 0, 0)
        for k in range(starts[i], starts[i + 1]):
            sums = multiply_add(repeated_state(1), load_state(x, columns[k], 0), sums)
        share = repeated_state(1 / np.float32(starts[i + 1] - starts[i]))
        store(h, i, 0, multiply_add(share, sums, repeated_state(0)))


@layer
def average_gradients(starts: Ints, columns: Ints, dh: Floats, dbias: Floats, dx: Floats) -> None:
    """Add to ∂b and write ∂X. `dh` is overwritten."""
    for i in range(len(starts) - 1):
        share = repeated_state(1 / np.float32(starts[i + 1] - starts[i]))
        store(dbias, 0, 0, multiply_add(share, load_state(dh, i, 0), load_state(dbias, 0, 0)))
        store(dh, i, 0, multiply_add(share, load_state(dh, i, 0), repeated_state(0)))
    for i in range(len(starts) - 1):
        sums = repeated_state(0)
        for k in range(starts[i], starts[i + 1]):
            sums = multiply_add(repeated_state(1), load_state(dh, columns[k], 0), sums)
        store(dx, i, 0, sums)


@layer
def attend(starts: Ints, columns: Ints, h: Floats, alpha: Floats, y: Floats) -> None:
    """Yᵢ = Σⱼ αᵢⱼ Hⱼ, where αᵢ is the softmax of ⟨Hᵢ, Hⱼ⟩ over row i's entries."""
    zero = repeated_state(0)
    for i in range(len(starts) - 1):
        own, peak = load_state(h, i, 0), np.float32(0)  # ⟨Hᵢ, Hᵢ⟩ is at least 0.
        for k in range(starts[i], starts[i + 1]):
            alpha[k] = product = total(multiply_add(own, load_state(h, columns[k], 0), zero))
            peak = max(peak, product)
        for k in range(starts[i], starts[i + 1]):
            alpha[k] -= peak
    exp_in_place(alpha[: starts[-1]])
    for i in range(len(starts) - 1):
        sums, weight = zero, np.float32(0)
        for k in range(starts[i], starts[i + 1]):
            sums = multiply_add(repeated_state(alpha[k]), load_state(h, columns[k], 0), sums)
            weight += alpha[k]
        share = np.float32(1) / weight
        store(y, i, 0, multiply_add(repeated_state(share), sums, zero))
        for k in range(starts[i], starts[i + 1]):
            alpha[k] *= share


@layer
def attention_gradients(
    starts: Ints, columns: Ints, h: Floats, alpha: Floats, y: Floats, dy: Floats, dh: Floats
) -> None:
    """∂H += αᵀ ∂Y + (∂e + ∂eᵀ) H, with ∂eᵢⱼ = αᵢⱼ ⟨∂Yᵢ, Hⱼ − Yᵢ⟩."""
    zero = repeated_state(0)
    for i in range(len(starts) - 1):
        own, back, sums = load_state(h, i, 0), load_state(dy, i, 0), zero
        mean = total(multiply_add(back, load_state(y, i, 0), zero))
        for k in range(starts[i], starts[i + 1]):
            j = columns[k]
            other = load_state(h, j, 0)
            de = repeated_state(alpha[k] * (total(multiply_add(back, other, zero)) - mean))
            sums = multiply_add(de, other, sums)
            added = multiply_add(repeated_state(alpha[k]), back, load_state(dh, j, 0))
            store(dh, j, 0, multiply_add(de, own, added))
        store(dh, i, 0, multiply_add(repeated_state(1), sums, load_state(dh, i, 0)))
