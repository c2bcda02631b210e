"""How near two nodes are when no short path joins them."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.kernels.jit import kernel

FAR = 10_000
"""The distance of a pair that the search did not join."""


@kernel()
def distances(indptr: Ints, indices: Ints, pairs: Pairs, budget: int) -> Floats:
    """Each pair's fewest steps, by a search from both ends that gives up at `budget` arcs.

    The end whose next ring has fewer arcs to follow goes next.
    """
    found = np.full(len(pairs), FAR, np.float32)
    # 2k + end marks what an end of pair k has seen, so nothing is cleared between pairs.
    seen_by = np.full(len(indptr) - 1, -1, np.int32)
    queues = np.empty((2, budget + 1), np.int32)
    heads, tails, arcs = np.empty(2, np.int64), np.empty(2, np.int64), np.empty(2, np.int64)
    for k in range(len(pairs)):
        for end in range(2):
            u = pairs[k, end]
            queues[end, 0], seen_by[u] = u, 2 * k + end
            heads[end], tails[end], arcs[end] = 0, 1, indptr[u + 1] - indptr[u]
        steps, left = 0, budget
        while found[k] == FAR:
            end = int(arcs[1] < arcs[0])
            if not 0 < arcs[end] <= left:
                break
            steps, left, tail, ahead = steps + 1, left - arcs[end], tails[end], 0
            for at in range(heads[end], tails[end]):
                x = queues[end, at]
                for arc in range(indptr[x], indptr[x + 1]):
                    y = indices[arc]
                    if seen_by[y] < 2 * k:
                        seen_by[y], queues[end, tail] = 2 * k + end, y
                        tail += 1
                        ahead += indptr[y + 1] - indptr[y]
                    elif seen_by[y] != 2 * k + end:
                        found[k] = steps
                if found[k] != FAR:
                    break
            heads[end], tails[end], arcs[end] = tails[end], tail, ahead
    return found


@kernel()
def rooted_pagerank(
    indptr: Ints, indices: Ints, pairs: Pairs, onward: float, tolerance: float, reach: int
) -> Floats:
    """Pairs × 2: Σ Gᵤₓ / dₓ over v's first `reach` neighbours, and Gᵤᵤ, for G = Σ (`onward` P)ᵏ.

    The first is u's rooted PageRank at v, up to a constant factor. A node passes its mass on only
    once it holds `tolerance` for each neighbour (Andersen, Chung and Lang, 2006), so one u follows
    at most 1 / ((1 − `onward`) `tolerance`) arcs. Put pairs with the same u next to each other.
    """
    found, n_nodes = np.zeros((len(pairs), 2), np.float32), len(indptr) - 1
    arrived, waiting = np.zeros(n_nodes), np.zeros(n_nodes)
    queue = np.empty(int(1 / ((1 - onward) * tolerance)) + 3, np.int32)
    reached, count, u = np.empty(n_nodes + 1, np.int32), 0, -1
    for k in range(len(pairs)):
        if pairs[k, 0] != u:
            for x in reached[:count]:
                arrived[x] = waiting[x] = 0
            u = reached[0] = queue[0] = pairs[k, 0]
            arrived[u] = waiting[u] = 1
            count, head, tail = 1, 0, int(0 < tolerance * (indptr[u + 1] - indptr[u]) <= 1)
            while head < tail:
                x, head = queue[head], head + 1
                share, waiting[x] = onward * waiting[x] / (indptr[x + 1] - indptr[x]), 0
                for arc in range(indptr[x], indptr[x + 1]):
                    # Writing always and counting conditionally spares two unpredictable branches.
                    y = reached[count] = queue[tail] = indices[arc]
                    enough = tolerance * (indptr[y + 1] - indptr[y])
                    count += arrived[y] == 0
                    tail += (waiting[y] < enough) & (enough <= waiting[y] + share)
                    waiting[y] += share
                    arrived[y] += share
        v, total = pairs[k, 1], 0.0
        for x in indices[indptr[v] : min(indptr[v + 1], indptr[v] + reach)]:
            total += arrived[x] / (indptr[x + 1] - indptr[x])
        found[k, 0], found[k, 1] = total, arrived[u]
    return found
