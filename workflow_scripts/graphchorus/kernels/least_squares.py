"""The small regressions behind `ease` and `als`."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.chains import Csr
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.likeness import dot

REACH = 2048
"""Of a longer row or column, only this many entries are read."""


@kernel(fastmath=True)
def neighbour_systems(
    rows: Csr, columns: Csr, wanted: Ints, merit: Floats, size: int
) -> tuple[Ints, Floats, Floats]:
    """What it takes to regress each wanted column i of a positive matrix X on a few others.

    With G = XᵀX, they are the `size` columns S with the most Gᵢⱼ × `merit`ⱼ. It gives S, padded
    with −1, then G[S, S] and G[S, i], padded with zeros.
    """
    chosen = np.full((len(wanted), size), -1, np.int32)
    grams = np.zeros((len(wanted), size, size), np.float32)
    sides = np.zeros((len(wanted), size), np.float32)
    shared, reached = np.zeros(len(merit), np.float32), np.empty(len(merit), np.uint32)
    n_rows, merits = len(rows[0]) - 1, np.empty(size, np.float32)
    held = np.zeros(n_rows, np.uint32)
    places, values = np.empty((n_rows, size), np.uint16), np.empty((n_rows, size), np.float32)
    (indptr, indices, data), (starts, members, weights) = rows, columns
    for k, i in enumerate(wanted):
        count = 0
        for at in range(starts[i], min(starts[i + 1], starts[i] + REACH)):
            x = members[at]
            for onward in range(indptr[x], min(indptr[x + 1], indptr[x] + REACH)):
                j = indices[onward]
                if j != i:
                    if shared[j] == 0:
                        reached[count] = j
                        count += 1
                    shared[j] += max(weights[at] * data[onward], np.float32(1e-20))
        used = 0
        for j in reached[:count]:
            value = shared[j] * merit[j]
            if used < size or value > merits[-1]:
                used = min(used + 1, size)
                place = used - 1
                while place and merits[place - 1] < value:
                    chosen[k, place], merits[place] = chosen[k, place - 1], merits[place - 1]
                    place -= 1
                chosen[k, place], merits[place] = j, value
        near, gram = chosen[k, :used], grams[k]
        for p, j in enumerate(near):
            sides[k, p] = shared[j]
            for at in range(starts[j], min(starts[j + 1], starts[j] + REACH)):
                x, weight = members[at], weights[at]
                places[x, held[x]], values[x, held[x]] = p, weight
                held[x] += 1
                for q in range(held[x]):
                    gram[p, places[x, q]] += weight * values[x, q]
            for q in range(p):
                gram[q, p] = gram[p, q]
        for j in near:
            for at in range(starts[j], min(starts[j + 1], starts[j] + REACH)):
                held[members[at]] = 0
        for j in reached[:count]:
            shared[j] = 0
    return chosen, grams, sides


@kernel(fastmath=True)
def improve_factors(
    extra: Csr, own: Floats, other: Floats, gram: Floats, wanted: Ints, steps: int
) -> None:
    """Move the wanted rows x of `own` towards the solution of (gram + Σ c y yᵀ) x = Σ (1 + c) y.

    The sums run over x's row of `extra`, whose entries c go with rows y of `other`. These are the
    conjugate gradients of Takács et al. (2011).
    """
    indptr, indices, data = extra
    residual = np.empty(own.shape[1], np.float32)
    direction, product = residual.copy(), residual.copy()
    for row in wanted:
        x, columns = own[row], indices[indptr[row] : indptr[row + 1]]
        weights = data[indptr[row] : indptr[row + 1]]
        if not len(columns):
            x[:] = 0
            continue
        _times(gram, other, columns, weights, x, 1, product)
        for d in range(len(x)):
            residual[d] = direction[d] = -product[d]
        error = dot(residual, residual)
        for _ in range(steps):
            if error < 1e-12:
                break
            _times(gram, other, columns, weights, direction, 0, product)
            length = error / dot(direction, product)
            for d in range(len(x)):
                x[d] += length * direction[d]
                residual[d] -= length * product[d]
            error, before = dot(residual, residual), error
            for d in range(len(x)):
                direction[d] = residual[d] + error / before * direction[d]


@kernel(fastmath=True)
def _times(
    gram: Floats, other: Floats, columns: Ints, extra: Floats, x: Floats, goal: int, out: Floats
) -> None:
    """The left side of the equation for x, less `goal` times its right side."""
    np.dot(gram, x, out)
    for k in range(len(columns)):
        column, product = columns[k], np.float32(0)
        for d in range(len(x)):
            product += other[column, d] * x[d]
        weight = np.float32(extra[k] * product - goal * (1 + extra[k]))
        for d in range(len(x)):
            out[d] += weight * other[column, d]
