"""Each node's likeliest new neighbours, by the chance that a short random walk reaches them."""

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.kernels.jit import kernel


@kernel(nogil=True)
def nearest_unlinked(
    indptr: Ints, indices: Ints, side: Bools, nodes: Ints, cap: int, fanout: int, frontier: int
) -> Ints:
    """`nodes` × `cap`: the non-neighbours with the most P² + P³, padded with −1.

    P steps to a uniform neighbour. Where `side` is not all false, only the other side counts.
    The work for a node is bounded: a step takes a row's first `fanout` entries, and the third
    step starts from the best `frontier` nodes. Ties follow the rows' order, so shuffle them.
    """
    n_nodes, bipartite = len(indptr) - 1, side.any()
    found = np.full((len(nodes), cap), -1, np.int32)
    mass, reached = np.zeros(n_nodes), np.empty(n_nodes, np.int32)
    for k, u in enumerate(nodes):
        neighbours = indices[indptr[u] : indptr[u + 1]]
        first = neighbours[:fanout]
        count = _spread(indptr, indices, first, np.ones(len(first)), fanout, mass, reached, 0)
        mass_of_u, mass[u] = mass[u], 0
        second = _best(reached[:count], mass, frontier)
        mass[u] = mass_of_u
        count = _spread(indptr, indices, second, mass[second], fanout, mass, reached, count)

        mass[u] = mass[neighbours] = 0
        if bipartite:
            for v in reached[:count]:
                if side[v] == side[u]:
                    mass[v] = 0
        best = _best(reached[:count], mass, cap)
        found[k, : len(best)] = best
        mass[reached[:count]] = 0
    return found


@kernel()
def _spread(
    indptr: Ints,
    indices: Ints,
    sources: Ints,
    amounts: Floats,
    fanout: int,
    mass: Floats,
    reached: Ints,
    count: int,
) -> int:
    """Share each source's amount among its neighbours, listing in `reached` those that are new."""
    for k in range(len(sources)):
        row = indices[indptr[sources[k]] : indptr[sources[k] + 1]]
        share = amounts[k] / len(row)
        for v in row[:fanout]:
            if mass[v] == 0:
                reached[count] = v
                count += 1
            mass[v] += share
    return count


@kernel()
def _best(nodes: Ints, mass: Floats, count: int) -> Ints:
    """The `count` nodes with the most mass, if they have any; among equals, the first listed."""
    ranked, held, floor = np.empty(count, nodes.dtype), 0, 0.0
    for v in nodes:
        if mass[v] > floor:
            held = min(held + 1, count)
            place = held - 1
            while place and mass[ranked[place - 1]] < mass[v]:
                ranked[place] = ranked[place - 1]
                place -= 1
            ranked[place] = v
            if held == count:
                floor = mass[ranked[-1]]
    return ranked[:held]
