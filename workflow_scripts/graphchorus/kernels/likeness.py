"""How alike a node u is to the neighbours x of another node v. x is never u.

On a two-mode graph these are the votes of similar users and, from the other end, of similar items.
With d the degrees and C = A², cos(u, x) = Cᵤₓ / √(dᵤ dₓ). In rare(u, x), each shared neighbour z
counts 1 / √(d_z dₓ).
"""

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.kernels.jit import kernel

BY_LINKS = (
    *("cosines", "squared_cosines", "mean_cosine"),
    "share_of_cubes",  # Σ cos(u, x)³, over that sum for all nodes
    *("best_cosine", "second_cosine", "third_cosine"),
    "paths",  # Σ Cᵤₓ
    *("sharing_one", "sharing_two"),  # the share with Cᵤₓ ≥ 1, and with Cᵤₓ ≥ 2
    *("rare", "squared_rare", "best_rare"),
    "best_confidence",  # max Cᵤₓ / (dₓ + 5)
)
BY_VECTORS = ("best", "best_three", "mean", "mean_fourth_power")


@kernel(fastmath=True, nogil=True)
def likeness_by_links(indptr: Ints, indices: Ints, pairs: Pairs, fanout: int) -> Floats:
    """Pairs × `BY_LINKS`. It is fastest when pairs with the same u follow each other.

    Only each row's first `fanout` entries are read. That follows the numbering, so shuffle it.
    """
    zero, one = np.float32(0), np.float32(1)
    degrees = np.maximum(indptr[1:] - indptr[:-1], 1).astype(np.float32)
    roots = one / np.sqrt(degrees)
    found = np.zeros((len(pairs), len(BY_LINKS)), np.float32)
    table, reached = np.zeros((len(degrees), 2), np.float32), np.empty(len(degrees) + 1, np.uint32)
    u, count, all_cubes = -1, 0, one
    for k in range(len(pairs)):
        if pairs[k, 0] != u:
            for x in reached[:count]:
                table[x, 0] = table[x, 1] = 0
            u, count, all_cubes = pairs[k, 0], 0, np.float32(1e-9)
            for z in indices[indptr[u] : indptr[u + 1]][:fanout]:
                for x in indices[indptr[z] : indptr[z + 1]][:fanout]:
                    reached[count] = x
                    count += table[x, 0] == 0
                    table[x, 0] += one
                    table[x, 1] += roots[z]
            table[u, 0] = table[u, 1] = 0
            for x in reached[:count]:
                all_cubes += (table[x, 0] * roots[x] * roots[u]) ** 3
        row = indices[indptr[pairs[k, 1]] : indptr[pairs[k, 1] + 1]][:fanout]
        total = squares = cubes = first = second = third = paths = ones = twos = zero
        rare = rare_squares = rarest = confidence = zero
        for x in row:
            shared = table[x, 0]
            cosine, weighted = shared * roots[x] * roots[u], table[x, 1] * roots[x]
            total, squares, cubes = total + cosine, squares + cosine**2, cubes + cosine**3
            first, second, third = _best_three(first, second, third, cosine)
            paths += shared
            ones, twos = ones + np.float32(shared > 0), twos + np.float32(shared > 1)
            rare, rare_squares = rare + weighted, rare_squares + weighted**2
            rarest = max(rarest, weighted)
            confidence = max(confidence, shared / (degrees[x] + np.float32(5)))
        size = np.float32(max(len(row), 1))
        sums = total, squares, total / size, cubes / all_cubes, first, second, third, paths
        shares = ones / size, twos / size, rare, rare_squares, rarest, confidence
        for column, value in enumerate(sums + shares):
            found[k, column] = value
    return found


@kernel(fastmath=True, nogil=True)
def likeness_by_vectors(
    indptr: Ints, indices: Ints, vectors: Floats, pairs: Pairs, fanout: int
) -> Floats:
    """Pairs × `BY_VECTORS`, of the products of u's unit vector with the first `fanout` of x's."""
    found, zero = np.zeros((len(pairs), len(BY_VECTORS)), np.float32), np.float32(0)
    for k in range(len(pairs)):
        u, v = pairs[k]
        row = indices[indptr[v] : indptr[v + 1]][:fanout]
        first = second = third = total = fourths = zero
        for x in row:
            cosine = dot(vectors[u], vectors[x]) if x != u else zero
            first, second, third = _best_three(first, second, third, cosine)
            total, fourths = total + cosine, fourths + max(cosine, zero) ** 4
        found[k, 0], found[k, 1] = first, (first + second + third) / 3
        found[k, 2], found[k, 3] = total / max(len(row), 1), fourths / max(len(row), 1)
    return found


@kernel(fastmath=True, nogil=True)
def products(left: Floats, right: Floats, pairs: Pairs) -> Floats:
    """left[u] · right[v] for each pair (u, v)."""
    found = np.empty(len(pairs), np.float32)
    for k in range(len(pairs)):
        found[k] = dot(left[pairs[k, 0]], right[pairs[k, 1]])
    return found


@kernel(fastmath=True, forceinline=True, _nrt=False)
def dot(left: Floats, right: Floats) -> np.float32:
    total = np.float32(0)
    for d in range(len(left)):
        total += left[d] * right[d]
    return total


@kernel(fastmath=True)
def _best_three(
    first: np.float32, second: np.float32, third: np.float32, value: np.float32
) -> tuple[np.float32, np.float32, np.float32]:
    return max(first, value), max(second, min(first, value)), max(third, min(second, value))
