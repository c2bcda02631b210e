"""Weighted random walks on a CSR matrix, which need not be symmetric."""

from typing import NamedTuple

import numpy as np

from graphchorus.arrays import Floats, Ints
from graphchorus.kernels.alias import AliasTable, alias_table, draw_between
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.streams import Seeds, Stream

END = -1
"""Fills the rest of a walk that has reached a node with no way out."""


class Transitions(NamedTuple):
    """Where a walk can go from each node, and how likely each step is."""

    indptr: Ints
    indices: Ints
    table: AliasTable


def transitions(indptr: Ints, indices: Ints, weights: Floats) -> Transitions:
    table = alias_table(weights, indptr)
    return Transitions(np.array(indptr, np.int32), np.array(indices, np.int32), table)


@kernel(forceinline=True)
def step(graph: Transitions, node: int, stream: Stream) -> int:
    """A neighbour of `node` in proportion to its weight, or `END` if there is none."""
    start, stop = graph.indptr[node], graph.indptr[node + 1]
    if start == stop:
        return END
    return int(graph.indices[draw_between(graph.table, start, stop, stream)])


@kernel()
def first_order_walks(graph: Transitions, starts: Ints, seeds: Seeds, length: int) -> Ints:
    """One row of `length` nodes for each start, which depends on its own seed alone."""
    walks = np.full((len(starts), length), END, np.int32)
    stream = np.empty(1, np.uint64)
    for k in range(len(starts)):
        walks[k, 0], stream[0] = starts[k], seeds[k]
        for position in range(1, length):
            walks[k, position] = step(graph, walks[k, position - 1], stream)
            if walks[k, position] == END:
                break
    return walks
