"""Each node's likeliest new neighbours, by the chance that a short random walk reaches them."""

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.kernels.jit import inlined, kernel


@kernel(nogil=True)
def nearest_unlinked(
    indptr: Ints,
    indices: Ints,
    side: Bools,
    nodes: Ints,
    cap: int,
    fanout: int,
    frontier: int,
    power: float,
    mass: Floats,
) -> Ints:
    """`nodes` × `cap`: the non-neighbours with the most P² + P³, padded with −1.

    P is the adjacency with each row divided by its degree to the `power`. Where `side` is not
    empty, only the other side counts. The work for a node is bounded: a step takes a row's first
    `fanout` entries, and the third step starts from the best `frontier` nodes. Ties follow the
    rows' order, so shuffle them. `mass` has a zero for each node, before and after.
    """
    found, second = np.full((len(nodes), cap), -1, np.int32), np.empty(frontier, np.int32)
    most = min(fanout * (fanout + frontier), len(mass)) + 1
    reached, amounts = np.empty(most, np.uint32), np.empty(max(frontier, cap))
    for k in range(len(nodes)):
        u, count = nodes[k], 0
        for arc in range(indptr[u], min(indptr[u + 1], indptr[u] + fanout)):
            count = _spread(indptr, indices, indices[arc], 1.0, power, fanout, mass, reached, count)
        mass_of_u, mass[u] = mass[u], 0
        held = _best(reached, count, mass, second, amounts)
        mass[u] = mass_of_u
        for place in range(held):
            x, amount = second[place], amounts[place]
            count = _spread(indptr, indices, x, amount, power, fanout, mass, reached, count)

        mass[u] = 0
        for arc in range(indptr[u], indptr[u + 1]):
            mass[indices[arc]] = 0
        for place in range(count if len(side) else 0):
            mass[reached[place]] *= side[reached[place]] != side[u]
        _best(reached, count, mass, found[k], amounts)
        for place in range(count):
            mass[reached[place]] = 0
    return found


@inlined
def _spread(
    indptr: Ints,
    indices: Ints,
    source: int,
    amount: float,
    power: float,
    fanout: int,
    mass: Floats,
    reached: Ints,
    count: int,
) -> int:
    """Share the amount among the source's neighbours, listing in `reached` those that are new."""
    start, stop = np.int64(indptr[source]), np.int64(indptr[source + 1])
    share = amount / float(stop - start) ** power
    for arc in range(np.uint64(start), np.uint64(min(stop, start + fanout))):
        # Writing always and counting conditionally spares an unpredictable branch.
        v = reached[np.uint64(count)] = np.uint32(indices[arc])
        count += mass[v] == 0
        mass[v] += share
    return count


@inlined
def _best(nodes: Ints, count: int, mass: Floats, ranked: Ints, amounts: Floats) -> int:
    """Fill `ranked` with those of the first `count` nodes that have the most mass, if any.

    Among equals the first listed wins. It gives their number, and their mass in `amounts`.
    """
    held, floor = 0, 0.0
    for k in range(count):
        amount = mass[nodes[k]]
        if amount > floor:
            held = min(held + 1, len(ranked))
            place = held - 1
            while place and amounts[place - 1] < amount:
                ranked[place], amounts[place] = ranked[place - 1], amounts[place - 1]
                place -= 1
            ranked[place], amounts[place] = nodes[k], amount
            if held == len(ranked):
                floor = amounts[held - 1]
    return held
