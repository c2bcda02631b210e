"""The short paths that join the two ends of a pair."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.kernels.jit import kernel

SEARCH_COST = 4
"""Of finding a node in a row, in marks."""


@kernel(nogil=True)
def joining_nodes(
    indptr: Ints, indices: Ints, pairs: Pairs, most: int
) -> tuple[Ints, Ints, Ints, Ints]:
    """For each pair (u, v): how many neighbours they share, and three rows padded with −1.

    The first row has the `most` shared neighbours with the fewest links. Where there is none, the
    others have the nodes a and b of paths u – a – b – v: the a whose neighbours are most like v's
    by cosine, each with the b of the fewest links. It is fastest when pairs are sorted by v.
    """
    n_nodes, degrees = len(indptr) - 1, indptr[1:] - indptr[:-1]
    counts, merits = np.zeros(len(pairs), np.int64), np.empty(most)
    shared, near, far = np.full((3, len(pairs), most), -1, np.int32)
    beside, spread = np.full(n_nodes, -1, np.int32), np.full(n_nodes, -1, np.int32)
    paths, rarest = np.zeros(n_nodes, np.int32), np.zeros(n_nodes, np.int32)
    marked = spread_from = stamp = -1
    for k in range(len(pairs)):
        u, v = pairs[k, 0], pairs[k, 1]
        own, theirs = indices[indptr[u] : indptr[u + 1]], indices[indptr[v] : indptr[v + 1]]
        # A hub's row is searched, unless enough pairs are about to share its marks.
        ahead = k + len(theirs) // (SEARCH_COST * max(len(own), 1))
        if marked != v and ahead < len(pairs) and pairs[ahead, 1] == v:
            marked = v
            for b in theirs:
                beside[b] = v
        for a in own:
            if beside[a] == v if marked == v else _holds(theirs, a):
                counts[k] += 1
                _insert(shared[k], merits, a, 1 / degrees[a])
        if counts[k]:
            continue
        # The pair's own link, if it has one, is no step of a path.
        linked = _holds(theirs, u)
        if spread_from != v or linked:
            spread_from = -1 if linked else v
            for b in theirs:
                for at in range(indptr[b], indptr[b + 1] if b != u else 0):
                    a = indices[at]
                    if spread[a] != k:
                        spread[a], paths[a], rarest[a] = k, 0, b
                    paths[a] += 1
                    if degrees[b] < degrees[rarest[a]]:
                        rarest[a] = b
            stamp = k
        for a in own:
            if spread[a] == stamp and a != v:
                _insert(near[k], merits, a, paths[a] / np.sqrt(degrees[a]))
        for place in range(most):
            if near[k, place] >= 0:
                far[k, place] = rarest[near[k, place]]
    return counts, shared, near, far


@kernel()
def _holds(row: Ints, node: int) -> bool:
    place = np.searchsorted(row, node)
    return bool(place < len(row) and row[place] == node)


@kernel()
def _insert(nodes: Ints, merits: Floats, node: int, merit: float) -> None:
    """Into a list that is padded with −1, behind those of at least its merit."""
    place = len(nodes)
    while place and (nodes[place - 1] < 0 or merits[place - 1] < merit):
        place -= 1
        if place + 1 < len(nodes):
            nodes[place + 1], merits[place + 1] = nodes[place], merits[place]
    if place < len(nodes):
        nodes[place], merits[place] = node, merit
