"""Rules whose body is a path: finding them, counting their pairs, and applying them.

A body is a row of kinds, padded with −1. It joins X to Y if a walk along those kinds leads from X
to Y that never returns to X and, if it has several steps, does not start with a step to Y. So no
triple is evidence for itself.
"""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.arcs import Arcs, degree_of, group_of, size_of, slot_of
from graphchorus.kernels.jit import inlined, kernel
from graphchorus.kernels.streams import Stream, uniform

ENOUGH_SOURCES, ENOUGH_WORK = 20, 40_000
"""A rule's count ends once it has joined so many sources and walked so many arcs."""
FEWEST_ARCS = 4
COLUMNS = 15
"""Of `apply_paths`: the three highest confidences; the number of the best rule; their sum; the
rules that apply; the highest for 1, 2, 3 and more steps; and five sums weighted by the walks."""


class Walks(NamedTuple):
    """Where the walks along the first steps of a body end. Row d is after d steps."""

    sizes: Ints
    nodes: Ints
    firsts: Ints
    """The first step of all walks to that node, or −1 if they differ."""
    chances: Floats
    damped: Floats
    places: Ints
    """Each node's place in the row being filled."""


def new_walks(n_nodes: int, steps: int, reach: int) -> Walks:
    shape = (steps + 1, reach)
    numbers = (np.zeros(each, np.int32) for each in (steps + 1, shape, shape))
    return Walks._make([*numbers, *np.zeros((2, *shape), np.float32), np.zeros(n_nodes, np.int32)])


@inlined
def _step(arcs: Arcs, walks: Walks, depth: int, kind: int) -> int:
    """Fill the next row, and return the arcs walked. Hubs share what the row has room for."""
    room, size, work, source = walks.nodes.shape[1], 0, 0, walks.nodes[0, 0]
    for at in range(walks.sizes[depth]):
        work += 2
        group, left = group_of(arcs, walks.nodes[depth, at], kind), 4 * room - work
        if left <= 0:
            break
        if group < 0:
            continue
        fair = max(left // min(walks.sizes[depth] - at, 16), FEWEST_ARCS)
        first, count = arcs.starts[group], size_of(arcs, group)
        chance, damped = walks.chances[depth, at] / count, walks.damped[depth, at]
        work += min(count, fair)
        for arc in range(first, first + min(count, fair)):
            end = arcs.ends[arc]
            if end == source:
                continue
            began = walks.firsts[depth, at] if depth else end
            place = walks.places[end]
            if place >= size or walks.nodes[depth + 1, place] != end:
                if size == room:
                    continue
                place, size = size, size + 1
                walks.places[end], walks.nodes[depth + 1, place] = place, end
                walks.firsts[depth + 1, place] = began
                walks.chances[depth + 1, place] = walks.damped[depth + 1, place] = 0
            elif walks.firsts[depth + 1, place] != began:
                walks.firsts[depth + 1, place] = -1
            walks.chances[depth + 1, place] += chance
            walks.damped[depth + 1, place] += damped * arcs.damping[arc]
    walks.sizes[depth + 1] = size
    return work


@inlined
def _follow(
    arcs: Arcs, walks: Walks, source: int, bodies: Ints, rule: int, before: int
) -> tuple[int, int]:
    """Walk along a body from where it leaves the rule `before`. Returns its length and the work."""
    walks.sizes[0], walks.nodes[0, 0], walks.chances[0, 0], walks.damped[0, 0] = 1, source, 1, 1
    depth, work, shared = 0, 0, before >= 0
    while depth < bodies.shape[1] and bodies[rule, depth] >= 0:
        shared = shared and bodies[before, depth] == bodies[rule, depth]
        if not shared:
            work += _step(arcs, walks, depth, bodies[rule, depth])
        depth += 1
    return depth, work


@kernel()
def find_bodies(
    arcs: Arcs, pairs: Ints, longest: int, walks: int, base: int, stream: Stream
) -> tuple[Ints, Ints]:
    """The paths that random walks from either end find between these pairs, and for how many.

    A path is coded with one digit in `base` for each step, the first step lowest: its kind + 1.
    """
    found, last_pair = {np.int64(0): 0}, {np.int64(0): 0}
    latest, path = np.full(len(arcs.groups), -1, np.int32), np.empty(longest, np.int64)
    for k in range(2 * len(pairs)):
        start, goal = pairs[k // 2, k % 2], pairs[k // 2, 1 - k % 2]
        # The goal's arcs, chained by the node that they lead to.
        first = arcs.starts[arcs.groups[goal]]
        earlier = np.empty(degree_of(arcs, goal), np.int32)
        for at in range(len(earlier)):
            earlier[at], latest[arcs.ends[first + at]] = latest[arcs.ends[first + at]], at
        for _ in range(min(walks, walks * degree_of(arcs, start) // 4)):
            node, previous, ahead, behind = start, -1, 0, 0
            for depth in range(longest):
                at = latest[node]
                while at >= 0:
                    kind = arcs.kinds[arcs.reverse[first + at]]
                    code = ahead + (kind + 1) * base**depth
                    code = behind * base + (kind ^ 1) + 1 if k % 2 else code
                    if last_pair.get(code, -1) != k // 2:
                        last_pair[code], found[code] = k // 2, found.get(code, 0) + 1
                    at = earlier[at]
                low, high = arcs.groups[node], arcs.groups[node + 1]
                group = low + int(uniform(stream) * (high - low))
                end = arcs.ends[arcs.starts[group] + int(uniform(stream) * size_of(arcs, group))]
                if end in (start, goal, previous):
                    break
                node, previous, path[depth] = end, node, arcs.kinds[group]
                ahead += (path[depth] + 1) * base**depth
                behind = behind * base + (path[depth] ^ 1) + 1
        for at in range(len(earlier)):
            latest[arcs.ends[first + at]] = -1
    return np.array(list(found.keys()))[1:], np.array(list(found.values()))[1:]


@kernel()
def count_pairs(arcs: Arcs, kind: int, sources: Ints, bodies: Ints, walks: Walks) -> Ints:
    """For each of the sorted bodies: its support, its pairs, the arcs walked, the sources tried
    and those that it joined to a node. Its support is the pairs that are linked by `kind`.
    """
    counts, answering = np.zeros((len(bodies), 5), np.int64), np.full(len(arcs.groups), -1)
    for source in sources:
        group, before = group_of(arcs, source, kind), -1
        answering[arcs.ends[arcs.starts[group] : arcs.starts[group + 1]]] = source
        for rule in range(len(bodies)):
            if counts[rule, 4] >= ENOUGH_SOURCES and counts[rule, 2] >= ENOUGH_WORK:
                continue
            depth, work = _follow(arcs, walks, source, bodies, rule, before)
            for at in range(walks.sizes[depth]):
                if depth == 1 or walks.firsts[depth, at] != walks.nodes[depth, at]:
                    counts[rule, 0] += answering[walks.nodes[depth, at]] == source
                    counts[rule, 1] += 1
            counts[rule, 2] += work + 2 * walks.sizes[depth]
            counts[rule, 3] += 1
            counts[rule, 4] += walks.sizes[depth] > 0
            before = rule
    return counts


@inlined
def keep_highest(values: Floats, slot: int, column: int, confidence: float, rule: int) -> None:
    """From `column` on are the three highest confidences, and the number of the best rule."""
    if confidence > values[slot, column + 2]:
        first, second = values[slot, column], values[slot, column + 1]
        values[slot, column + 2] = min(confidence, second)
        values[slot, column + 1] = min(max(confidence, second), first)
        if confidence > first:
            values[slot, column], values[slot, column + 3] = confidence, rule


@kernel()
def apply_paths(
    arcs: Arcs,
    queries: Ints,
    heads: Ints,
    bodies: Ints,
    confidences: Floats,
    walks: Walks,
    slots: Ints,
    values: Floats,
) -> None:
    """Fill the first `COLUMNS` of each query's values. The rules are sorted by head and body."""
    for k in range(len(queries)):
        (source, kind), own, rows, before = queries[k], slots[k], values[k], -1
        first = np.searchsorted(heads, kind)
        for rule in range(first, np.searchsorted(heads, kind + 1)):
            depth, _ = _follow(arcs, walks, source, bodies, rule, before)
            confidence, before, long = confidences[rule], rule, int(depth > 2)
            for at in range(walks.sizes[depth]):
                if depth > 1 and walks.firsts[depth, at] == walks.nodes[depth, at]:
                    continue
                slot = slot_of(own, rows, walks.nodes[depth, at])
                keep_highest(rows, slot, 0, confidence, rule - first)
                rows[slot, 4] += confidence
                rows[slot, 5] += 1
                rows[slot, 5 + min(depth, 4)] = max(rows[slot, 5 + min(depth, 4)], confidence)
                rows[slot, 10 + long] += confidence * walks.chances[depth, at]
                rows[slot, 12 + long] += confidence * walks.damped[depth, at]
                rows[slot, 14] += confidence * confidence * np.sqrt(walks.damped[depth, at])


@kernel()
def ground(arcs: Arcs, pairs: Ints, bodies: Ints, walks: Walks) -> Ints:
    """For each pair, the nodes of a walk along its body, through the least linked; or −1."""
    found = np.full((len(pairs), bodies.shape[1] + 1), -1)
    for k in range(len(pairs)):
        source, target = pairs[k]
        length, _ = _follow(arcs, walks, source, bodies, k, -1)
        found[k, 0], found[k, length] = source, target
        for depth in range(length - 1, 0, -1):
            group = group_of(arcs, found[k, depth + 1], bodies[k, depth] ^ 1)
            before = set(arcs.ends[arcs.starts[group] : arcs.starts[group + 1]])
            lowest = np.inf
            for at in range(walks.sizes[depth]):
                node = walks.nodes[depth, at]
                if node in before and walks.firsts[depth, at] != target:
                    cost = degree_of(arcs, node) + len(arcs.ends) * (found[k] == node).any()
                    if cost < lowest:
                        lowest, found[k, depth] = cost, node
    return found
