"""node2vec's second-order walks, exact for any p and q, in memory linear in the edges.

Having come from t to v, a walk goes on to x in proportion to w(v, x) times a bias: 1/p if x is t
(back), 1 if t links to x (near), and 1/q otherwise (far). CSR rows must be sorted.

A step first tries rejection sampling, which is quick for moderate p and q. After as many failures
as the lesser degree d of t and v, it draws directly. Both ways are exact, so their mixture is, and
no step costs more than O(d log n), even at a hub.
"""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import prefetch_item
from graphchorus.kernels.jit import inlined, kernel
from graphchorus.kernels.streams import Seeds, Stream, uniform
from graphchorus.kernels.walks import ABREAST, END, Transitions, prefetch_steps, step

ABSENT = -1


class Bias(NamedTuple):
    """The three biases, scaled so that the largest is 1."""

    back: float
    near: float
    far: float


def bias_for(p: float, q: float) -> Bias:
    least = float(min(p, 1, q))
    return Bias(least / p, least, least / q)


@kernel()
def running_weights(graph: Transitions, weights: Floats) -> Floats:
    """The cumulative sum of the weights, started afresh in each row."""
    running = weights.astype(np.float64)
    for node in range(len(graph.indptr) - 1):
        for slot in range(graph.indptr[node] + 1, graph.indptr[node + 1]):
            running[slot] += running[slot - 1]
    return running


@kernel(nogil=True)
def second_order_walks(
    graph: Transitions, running: Floats, bias: Bias, starts: Ints, seeds: Seeds, length: int
) -> Ints:
    """One row of `length` nodes for each start, which depends on its own seed alone."""
    walks = np.full((len(starts), length), END, np.int32)
    streams, cuts = seeds.copy(), np.empty(len(graph.indptr), np.int32)
    for k, start in enumerate(starts):
        walks[k, 0] = start
    for first in range(0, len(starts), ABREAST):
        last = first + ABREAST
        _walk_abreast(graph, running, bias, walks[first:last], streams[first:last], cuts)
    return walks


@inlined
def _walk_abreast(
    graph: Transitions, running: Floats, bias: Bias, walks: Ints, streams: Seeds, cuts: Ints
) -> None:
    for position in range(1, walks.shape[1]):
        prefetch_steps(graph, walks, position, streams)
        for k in range(len(walks)):
            v, stream = walks[k, position - 1], streams[k : k + 1]
            if v == END:
                continue
            if position == 1 or _degree(graph, v) <= 1:
                x = step(graph, v, stream)
            else:
                t = walks[k, position - 2]
                x = _step_by_rejection(graph, bias, t, v, stream)
                if x == ABSENT:
                    x = _step_directly(graph, running, bias, t, v, cuts, stream)
            walks[k, position] = x
            prefetch_item(graph.indptr, x)


@inlined
def _step_by_rejection(graph: Transitions, bias: Bias, t: int, v: int, stream: Stream) -> int:
    """A first-order step, accepted with its bias as the probability; `ABSENT` if none is."""
    for _ in range(min(_degree(graph, t), _degree(graph, v))):
        x, height = step(graph, v, stream), uniform(stream)
        if x == t:
            accepted = height < bias.back
        elif (height < bias.near) == (height < bias.far):
            accepted = height < bias.near  # No need to look up which of the two x is.
        else:
            accepted = height < (bias.far if _slot_of(graph, t, x) == ABSENT else bias.near)
        if accepted:
            return x
    return ABSENT


@kernel()
def _step_directly(
    graph: Transitions, running: Floats, bias: Bias, t: int, v: int, cuts: Ints, stream: Stream
) -> int:
    """Draw from v's row without reading all of it.

    t and the near neighbours cut the row into runs of far ones, each weighed by one subtraction.
    One pass picks a cut or a run, each replacing the pick with its share of the mass so far.
    """
    start, stop = graph.indptr[v], graph.indptr[v + 1]
    n_cuts = _find_cuts(graph, t, v, cuts)
    cuts[n_cuts] = stop
    total, run_start, passed = 0.0, start, 0.0
    low, high = start, stop
    for cut in cuts[: n_cuts + 1]:
        if run_start < cut:
            mass = bias.far * (running[cut - 1] - passed)
            total += mass
            if uniform(stream) * total < mass:
                low, high = run_start, cut
            passed = running[cut - 1]
        if cut < stop:
            mass = (bias.back if graph.indices[cut] == t else bias.near) * (running[cut] - passed)
            total += mass
            if uniform(stream) * total < mass:
                low, high = cut, cut + 1
            run_start, passed = cut + 1, running[cut]
    below = running[low - 1] if low > start else 0.0
    point = below + uniform(stream) * (running[high - 1] - below)
    return int(graph.indices[low + np.searchsorted(running[low : high - 1], point, side="right")])


@inlined
def _find_cuts(graph: Transitions, t: int, v: int, cuts: Ints) -> int:
    """List in order the slots of v's row that hold t or a neighbour of t, and count them."""
    count = 0
    shorter = t if _degree(graph, t) < _degree(graph, v) else v
    for slot in range(graph.indptr[shorter], graph.indptr[shorter + 1]):
        x = graph.indices[slot]
        found = _slot_of(graph, v if shorter == t else t, x)
        if found != ABSENT and x != t:
            cuts[count] = found if shorter == t else slot
            count += 1
    back = _slot_of(graph, v, t)
    if back == ABSENT:
        return count
    place = count
    while place and cuts[place - 1] > back:
        cuts[place] = cuts[place - 1]
        place -= 1
    cuts[place] = back
    return count + 1


@inlined
def _degree(graph: Transitions, node: int) -> int:
    return int(graph.indptr[node + 1] - graph.indptr[node])


@inlined
def _slot_of(graph: Transitions, node: int, neighbour: int) -> int:
    """Where `node`'s row holds `neighbour`, or `ABSENT`."""
    low, high = graph.indptr[node], graph.indptr[node + 1]
    while low < high:
        middle = (low + high) // 2
        if graph.indices[middle] == neighbour:
            return int(middle)
        if graph.indices[middle] < neighbour:
            low = middle + 1
        else:
            high = middle
    return ABSENT
