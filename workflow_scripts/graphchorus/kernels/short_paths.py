"""What the paths of two and three steps between two nodes say about a link.

For a pair (u, v), with d the degrees, P the chances of a step, C = A², R = A D⁻¹ A and
cos(u, x) = Cᵤₓ / √(dᵤ dₓ), the comments below define each column. x is never u.
"""

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.kernels.jit import inlined, kernel

AROUND = (
    "triangles",  # Σ Cᵤₓ / 2 over u's neighbours
    "likeness_to_neighbours",  # their mean cos(u, x)
    "two_hop_size",  # how many nodes are exactly two steps from u
    "best_rival",  # their greatest Rᵤₓ
)
SHARED = (  # over the neighbours x of both
    "common_neighbours",  # Σ 1
    "adamic_adar",  # Σ 1 / log(1 + dₓ)
    "resource_allocation",  # Σ 1 / dₓ
    "rarest_shared",  # max 1 / dₓ
    "walks_2",  # Σ Pᵤₓ Pᵥₓ
    "cohesion",  # Σ (1 + Cᵤₓ) / dₓ
)
BEYOND = (  # over v's neighbours x
    "paths_3",  # Σ Cᵤₓ
    "allocation_3",  # Σ Rᵤₓ / dₓ
    "walks_3",  # Σ P²ᵤₓ Pᵥₓ
    "cosines",  # Σ cos(u, x)
    "squared_cosines",  # Σ cos(u, x)²
    "best_cosine",  # max cos(u, x)
    "covered",  # how many have Cᵤₓ > 0
)
COLUMNS = AROUND + SHARED + BEYOND

PATHS, ALLOCATION, TWO_STEPS, ONE_STEP = range(4)
"""The table that u spreads into holds its rows of C, R, P² and P."""


def short_paths(
    indptr: Ints, indices: Ints, chances: Floats, pairs: Pairs, fanout: int, reach: int
) -> Floats:
    """Pairs × `COLUMNS`. It is fastest when pairs with the same u follow each other.

    Two steps from u take only each row's first `fanout` entries, and v's row only its first
    `reach`. That follows the numbering, so shuffle it first.
    """
    # NumPy asks for huge pages, and numba does not.
    table, degrees = np.zeros((len(indptr) - 1, 4), np.float32), np.diff(indptr).astype(np.float32)
    return _short_paths(indptr, indices, chances, pairs, fanout, reach, degrees, table)


@kernel(nogil=True, error_model="numpy")
def _short_paths(
    indptr: Ints,
    indices: Ints,
    chances: Floats,
    pairs: Pairs,
    fanout: int,
    reach: int,
    degrees: Floats,
    table: Floats,
) -> Floats:
    found = np.zeros((len(pairs), len(COLUMNS)), np.float32)
    reached, count, u = np.empty(len(table) + 1, np.uint32), 0, -1
    for k in range(len(pairs)):
        if pairs[k, 0] != u:
            for place in range(count):
                _clear(table, reached[place])
            u = pairs[k, 0]
            count = _spread(indptr, indices, chances, u, fanout, table, reached)
            around = _around(degrees, u, reached, count, table)
        start, stop = indptr[pairs[k, 1]], indptr[pairs[k, 1] + 1]
        between = _between(degrees, u, indices, chances, start, min(stop, start + reach), table)
        for column, value in enumerate(around + between):
            found[k, column] = value
    return found


@inlined
def _clear(table: Floats, x: int) -> None:
    table[x, PATHS] = table[x, ALLOCATION] = table[x, TWO_STEPS] = table[x, ONE_STEP] = 0


@inlined
def _spread(
    indptr: Ints, indices: Ints, chances: Floats, u: int, fanout: int, table: Floats, reached: Ints
) -> int:
    """Fill the empty table from u, list its filled rows in `reached`, and return their number."""
    count = 0
    for arc in range(indptr[u], min(indptr[u + 1], indptr[u] + fanout)):
        start, stop = indptr[indices[arc]], indptr[indices[arc] + 1]
        share, chance = np.float32(1 / (stop - start)), chances[arc]
        # Unsigned numbers spare the check for a negative index.
        for onward in range(np.uint64(start), np.uint64(min(stop, start + fanout))):
            x = reached[np.uint64(count)] = np.uint32(indices[onward])
            count += table[x, PATHS] == 0
            table[x, PATHS] += np.float32(1)
            table[x, ALLOCATION] += share
            table[x, TWO_STEPS] += chance * chances[onward]
    for arc in range(indptr[u], indptr[u + 1]):
        z = reached[count] = indices[arc]
        count += table[z, PATHS] == 0
        table[z, ONE_STEP] = chances[arc]
    _clear(table, u)
    return count


@inlined
def _around(degrees: Floats, u: int, reached: Ints, count: int, table: Floats) -> tuple[float, ...]:
    triangles = likeness = size = rival = 0.0
    for place in range(count):
        x = reached[place]
        if table[x, ONE_STEP]:
            triangles += table[x, PATHS] / 2
            likeness += table[x, PATHS] / np.sqrt(degrees[u] * degrees[x]) / degrees[u]
        elif x != u:
            size += 1
            rival = max(rival, table[x, ALLOCATION])
    return triangles, likeness, size, rival


@inlined
def _between(
    degrees: Floats, u: int, indices: Ints, chances: Floats, start: int, stop: int, table: Floats
) -> tuple[float, ...]:
    common = adamic_adar = allocation = rarest = walks_2 = cohesion = 0.0
    paths_3 = allocation_3 = walks_3 = cosines = squares = best = covered = 0.0
    for k in range(np.uint64(start), np.uint64(stop)):
        x = np.uint32(indices[k])
        paths = table[x, PATHS]
        if table[x, ONE_STEP]:
            common += 1
            adamic_adar += 1 / np.log1p(degrees[x])
            allocation += 1 / degrees[x]
            rarest = max(rarest, 1 / degrees[x])
            walks_2 += table[x, ONE_STEP] * chances[k]
            cohesion += (1 + paths) / degrees[x]
        if paths:
            cosine = paths / np.sqrt(degrees[u] * degrees[x])
            paths_3 += paths
            allocation_3 += table[x, ALLOCATION] / degrees[x]
            walks_3 += table[x, TWO_STEPS] * chances[k]
            cosines += cosine
            squares += cosine * cosine
            best = max(best, cosine)
            covered += 1
    shared = (common, adamic_adar, allocation, rarest, walks_2, cohesion)
    return (*shared, paths_3, allocation_3, walks_3, cosines, squares, best, covered)


@kernel(nogil=True)
def triads(indptr: Ints, indices: Ints, kinds: Ints, pairs: Pairs, reach: int) -> Floats:
    """Pairs × 3 × 3: Σ 1 / √dₓ over shared x, by the `kinds` (0 to 2) of the arcs u–x and v–x.

    Only the first `reach` entries of the shorter row are looked up in the longer.
    """
    found = np.zeros((len(pairs), 3, 3), np.float32)
    degrees = indptr[1:] - indptr[:-1]
    for k in range(len(pairs)):
        short = int(degrees[pairs[k, 0]] > degrees[pairs[k, 1]])
        u, v = pairs[k, short], pairs[k, 1 - short]
        longer = indices[indptr[v] : indptr[v + 1]]
        for arc in range(indptr[u], indptr[u] + min(degrees[u], reach)):
            x = indices[arc]
            at = np.searchsorted(longer, x)
            if at < len(longer) and longer[at] == x:
                both = (kinds[arc], kinds[indptr[v] + at])
                found[k, both[short], both[1 - short]] += 1 / np.sqrt(degrees[x])
    return found
