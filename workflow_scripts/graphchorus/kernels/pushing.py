"""Sums over the walks between two nodes, from a bounded search around one of them."""

from typing import TypeAlias

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.kernels.jit import kernel

Rows: TypeAlias = tuple[Ints, Ints, Floats]
"""A CSR matrix's `indptr`, `indices` and `data`."""


@kernel()
def pushed_walk_sums(m: Rows, transposed: Rows, pairs: Pairs, budget: int) -> Floats:
    """A lower bound on (M + M² + …)[u, v] for each pair. Pairs with one u should be adjacent.

    Walks are pushed out from u (Andersen, Chung and Lang, 2006), and then take a last step to v.
    Those of one and two steps always count. M has no negative entry.
    """
    starts, origins, weights = transposed
    n_nodes = len(starts) - 1
    arrived, waiting = np.zeros(n_nodes), np.zeros(n_nodes)
    reached, count = np.empty(n_nodes, np.int32), 0
    sums = np.zeros(len(pairs))
    for k in range(len(pairs)):
        u, v = pairs[k, 0], pairs[k, 1]
        if k == 0 or u != pairs[k - 1, 0]:
            for w in reached[:count]:
                arrived[w] = waiting[w] = 0
            count = _push(m, u, budget, arrived, waiting, reached)
        for slot in range(starts[v], starts[v + 1]):
            sums[k] += arrived[origins[slot]] * weights[slot]
    return sums


@kernel()
def _push(m: Rows, u: int, budget: int, arrived: Floats, waiting: Floats, reached: Ints) -> int:
    """Fill `arrived` with most of row u of I + M + M² + …, and return how many are `reached`.

    Each round moves on, all at once so that their numbering plays no part, the nodes with most
    `waiting` for each edge. A round that would take the work past `budget` is not begun.
    """
    starts, targets, weights = m
    arrived[u] = waiting[u] = 1
    reached[0], count, work = u, 1, 0
    while True:
        urgency = np.zeros(count)
        for k in range(count):
            degree = starts[reached[k] + 1] - starts[reached[k]]
            if degree and (degree <= budget or not work):
                urgency[k] = waiting[reached[k]] / degree
        moving = reached[:count][urgency > urgency.max() / 10]
        cost = count
        for w in moving:
            cost += starts[w + 1] - starts[w]
        if not len(moving) or (work and work + cost > budget):
            return count
        work += cost
        amounts = waiting[moving]
        for w in moving:
            waiting[w] = 0
        for k in range(len(moving)):
            for slot in range(starts[moving[k]], starts[moving[k] + 1]):
                w, amount = targets[slot], amounts[k] * weights[slot]
                if amount > 0 and arrived[w] == 0:
                    reached[count] = w
                    count += 1
                arrived[w] += amount
                waiting[w] += amount
