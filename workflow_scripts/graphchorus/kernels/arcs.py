"""A typed graph for kernels, and the sparse tables that they fill for a block of queries."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.common.seeding import scrambled
from graphchorus.kernels.jit import inlined, kernel


class Arcs(NamedTuple):
    """Each triple from both ends. A group is the arcs of one node and one kind."""

    groups: Ints
    """Node u's groups are those from `groups[u]` to `groups[u + 1]`."""
    kinds: Ints
    """Of each group, rising within a node. Kind k ^ 1 is the reverse of kind k."""
    owners: Ints
    """Each group's node."""
    starts: Ints
    """Group g's arcs are those from `starts[g]` to `starts[g + 1]`."""
    ends: Ints
    """In a scrambled order within a group, so that a hub's first few are a fair sample."""
    reverse: Ints
    """The group that holds each arc's reverse."""
    damping: Floats
    """For each arc, 1 / √(the size of its group × that of its reverse's)."""


def arcs_of(n_nodes: int, answers: Ints) -> Arcs:
    """From distinct rows of node, kind and answer, among which is the reverse of each."""
    width = (int(answers[:, 1].max(initial=0)) | 1) + 1
    codes = answers[:, 0] * width + answers[:, 1]
    order = np.lexsort([scrambled(answers[:, 2]), codes])
    (_, kinds, ends), (groups, sizes) = answers[order].T, np.unique(codes, return_counts=True)
    reverse = np.searchsorted(groups, ends * width + (kinds ^ 1))
    numbers = (
        np.searchsorted(groups, np.arange(n_nodes + 1) * width),
        *(groups % width, groups // width, np.append(0, sizes.cumsum()), ends, reverse),
    )
    damping = (sizes.repeat(sizes) * sizes[reverse]) ** -0.5
    return Arcs._make([*(each.astype(np.int32) for each in numbers), damping.astype(np.float32)])


@inlined
def group_of(arcs: Arcs, node: int, kind: int) -> int:
    """Or −1."""
    low, high = arcs.groups[node], arcs.groups[node + 1]
    while low < high:
        middle = (low + high) >> 1
        if arcs.kinds[middle] == kind:
            return int(middle)
        low, high = (middle + 1, high) if arcs.kinds[middle] < kind else (low, middle)
    return -1


@inlined
def size_of(arcs: Arcs, group: int) -> int:
    return int(arcs.starts[group + 1] - arcs.starts[group]) if group >= 0 else 0


@inlined
def degree_of(arcs: Arcs, node: int) -> int:
    return int(arcs.starts[arcs.groups[node + 1]] - arcs.starts[arcs.groups[node]])


@inlined
def slot_of(slots: Ints, values: Floats, node: int) -> int:
    """The node's row in `values`, which it is given now if it has none.

    Row 0 stays zero for all nodes without one. The last entry of `slots` counts the rows given.
    """
    if not slots[node]:
        slots[-1] += 1
        slots[node] = slots[-1]
        for column in range(values.shape[1]):
            values[slots[node], column] = 0
    return int(slots[node])


@kernel()
def count_answers(arcs: Arcs, nodes: Ints, kinds: Ints) -> Ints:
    return np.array([size_of(arcs, group_of(arcs, nodes[k], kinds[k])) for k in range(len(nodes))])


@kernel()
def role_fits(arcs: Arcs, shares: Floats, nodes: Ints, kinds: Ints) -> Floats:
    """The highest, the mean and the lowest `shares[kind, b]` over each node's other kinds b."""
    fits = np.zeros((len(nodes), 3), np.float32)
    for k in range(len(nodes)):
        highest, total, lowest, count = 0.0, 0.0, 1.0, 0
        for group in range(arcs.groups[nodes[k]], arcs.groups[nodes[k] + 1]):
            if arcs.kinds[group] != kinds[k]:
                share = shares[kinds[k], arcs.kinds[group]]
                highest, lowest = max(highest, share), min(lowest, share)
                total, count = total + share, count + 1
        if count:
            fits[k, 0], fits[k, 1], fits[k, 2] = highest, total / count, lowest
    return fits


@kernel()
def spread(arcs: Arcs, nodes: Ints, least: float, slots: Ints, values: Floats) -> Floats:
    """Where random walks from each node end, whatever the relations: a column for each length.

    A node passes nothing on if each of its arcs would get under `least`. Returns nodes × all
    nodes, the sum over the lengths.
    """
    table = np.zeros((len(nodes), slots.shape[1] - 1), np.float32)
    reached = np.empty(slots.shape[1], np.int32)
    for k, source in enumerate(nodes):
        own, rows = slots[k], values[k]
        reached[slot_of(own, rows, source)] = source
        for step in range(rows.shape[1]):
            for slot in range(1, own[-1] + 1):
                if step and slot == 1:
                    continue
                node = reached[slot]
                share = (rows[slot, step - 1] if step else 1) / max(degree_of(arcs, node), 1)
                if step and share < least:
                    continue
                for arc in range(
                    arcs.starts[arcs.groups[node]], arcs.starts[arcs.groups[node + 1]]
                ):
                    at = slot_of(own, rows, arcs.ends[arc])
                    reached[at] = arcs.ends[arc]
                    rows[at, step] += share
                    table[k, arcs.ends[arc]] += share
    return table
