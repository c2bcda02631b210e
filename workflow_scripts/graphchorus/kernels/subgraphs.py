"""The subgraphs that enclose pairs of nodes, and SEAL's labels for their nodes."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Ints, Pairs
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.streams import Stream, uniform

OUTSIDE = UNREACHED = NOBODY = -1


class Reach(NamedTuple):
    """How far a subgraph grows from its pair, ring by ring."""

    hops: int
    enough_nodes: int
    """No further ring is added once there are this many nodes."""
    max_nodes: int
    """Of a ring that does not fit, a uniform sample is kept."""
    seed: int
    """With the pair, it decides the sample and the order within each ring."""


class Subgraphs(NamedTuple):
    """Subgraphs laid end to end. Each starts with its pair, which is never joined by an edge."""

    starts: Ints
    """Subgraph k has the rows from `starts[k]` up to `starts[k + 1]`."""
    nodes: Ints
    """Each row's node in the whole graph."""
    labels: Ints
    indptr: Ints
    neighbours: Ints
    """Each row's neighbours, as in CSR, but counted from the start of its own subgraph."""


@kernel()
def enclosing_subgraphs(indptr: Ints, indices: Ints, pairs: Pairs, reach: Reach) -> Subgraphs:
    """Each pair's subgraph in a symmetric CSR graph, the same for a pair and its mirror."""
    n_nodes = len(indptr) - 1
    place, found = np.full(n_nodes, OUTSIDE, np.int32), np.empty(n_nodes + 1, np.int32)
    starts, stream = np.zeros(len(pairs) + 1, np.int64), np.empty(1, np.uint64)
    nodes: Ints = np.empty(0, np.int32)
    labels: Ints = np.empty(0, np.int32)
    rows: Ints = np.zeros(1, np.int64)
    neighbours: Ints = np.empty(0, np.int16)
    for k in range(len(pairs)):
        x, y = min(pairs[k, 0], pairs[k, 1]), max(pairs[k, 0], pairs[k, 1])
        stream[0] = reach.seed + x * n_nodes + y
        found[0], found[1] = (x, y) if uniform(stream) < 0.5 else (y, x)
        size = _grow(indptr, indices, reach, stream, place, found)
        start, stop = starts[k], starts[k] + size
        nodes, labels, rows = _room(nodes, stop), _room(labels, stop), _room(rows, stop + 1)
        neighbours = _room(neighbours, rows[start] + size * size)
        _induce(indptr, indices, found[:size], place, rows[start : stop + 1], neighbours)
        _label(rows[start : stop + 1], neighbours, labels[start:stop])
        for i in range(size):
            nodes[start + i], place[found[i]] = found[i], OUTSIDE
        starts[k + 1] = stop
    end = starts[-1]
    return Subgraphs(starts, nodes[:end], labels[:end], rows[: end + 1], neighbours[: rows[end]])


@kernel()
def distances(indptr: Ints, neighbours: Ints, source: int, avoided: int) -> Ints:
    """The hops from `source` to each node of one subgraph, on paths that miss `avoided`."""
    hops, queue = np.full(len(indptr) - 1, UNREACHED, np.int32), np.empty(len(indptr), np.int32)
    hops[source], queue[0] = 0, source
    done, queued = 0, 1
    while done < queued:
        i = queue[done]
        done += 1
        for entry in range(indptr[i], indptr[i + 1]):
            j = neighbours[entry]
            if hops[j] == UNREACHED and j != avoided:
                hops[j], queue[queued] = hops[i] + 1, j
                queued += 1
    return hops


@kernel()
def _grow(
    indptr: Ints, indices: Ints, reach: Reach, stream: Stream, place: Ints, found: Ints
) -> int:
    """Add rings to the pair in `found`, note each node's `place` there, and count the nodes."""
    place[found[1]], place[found[0]] = 1, 0
    ring, size = 0, 2
    for _ in range(reach.hops):
        seen = size
        for i in range(ring, size):
            for entry in range(indptr[found[i]], indptr[found[i] + 1]):
                if place[indices[entry]] == OUTSIDE:
                    place[indices[entry]], found[seen] = seen, indices[entry]
                    seen += 1
        ring, size = size, min(seen, reach.max_nodes)
        # A ring is found in the order of the node numbers, which can give links away.
        for i in range(ring, size):
            j = i + int(uniform(stream) * (seen - i))
            found[i], found[j] = found[j], found[i]
            place[found[i]] = i
        for i in range(size, seen):
            place[found[i]] = OUTSIDE
        if size >= reach.enough_nodes:
            break
    return size


@kernel()
def _induce(
    indptr: Ints, indices: Ints, nodes: Ints, place: Ints, rows: Ints, neighbours: Ints
) -> None:
    """Write the edges among `nodes`, all but the pair's own, from `rows[0]` on."""
    end = rows[0]
    for i, node in enumerate(nodes):
        # If a node is paired with itself, its second copy stays isolated.
        if place[node] == i:
            least = 2 if i < 2 else 0
            for entry in range(indptr[node], indptr[node + 1]):
                # Always writing, and only sometimes advancing, spares an unpredictable branch.
                neighbours[end] = j = place[indices[entry]]
                end += j >= least
        rows[i + 1] = end


@kernel()
def _label(indptr: Ints, neighbours: Ints, labels: Ints) -> None:
    """Double-radius labels: 1 + min(dx, dy) + ⌊d/2⌋(⌊d/2⌋ + d mod 2 − 1), with d = dx + dy."""
    from_x, from_y = distances(indptr, neighbours, 0, 1), distances(indptr, neighbours, 1, 0)
    labels[0] = labels[1] = 1
    for i in range(2, len(labels)):
        nearer, d = min(from_x[i], from_y[i]), from_x[i] + from_y[i]
        labels[i] = 0 if nearer == UNREACHED else 1 + nearer + d // 2 * (d // 2 + d % 2 - 1)


@kernel()
def _room(array: Ints, length: int) -> Ints:
    """`array`, or a longer copy if it is shorter than `length`."""
    if len(array) >= length:
        return array
    longer = np.empty(2 * length, array.dtype)
    for i in range(len(array)):
        longer[i] = array[i]
    return longer
