"""Weighted random walks on a CSR matrix, which need not be symmetric."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.alias import AliasTable, alias_table, draw_between
from graphchorus.kernels.jit import inlined, kernel
from graphchorus.kernels.streams import Seeds, Stream

END = -1
"""Fills the rest of a walk that has reached a node with no way out."""
ABREAST = 64
"""Walks that advance together, so that the CPU waits for their memory at the same time."""


class Transitions(NamedTuple):
    """Where a walk can go from each node, and how likely each step is."""

    indptr: Ints
    indices: Ints
    table: AliasTable


def transitions(indptr: Ints, indices: Ints, weights: Floats) -> Transitions:
    table = alias_table(weights, indptr)
    return Transitions(np.array(indptr, np.int32), np.array(indices, np.int32), table)


@inlined
def step(graph: Transitions, node: int, stream: Stream) -> int:
    """A neighbour of `node` in proportion to its weight, or `END` if there is none."""
    start, stop = graph.indptr[node], graph.indptr[node + 1]
    if start == stop:
        return END
    return int(graph.indices[draw_between(graph.table, start, stop, stream)])


@kernel(nogil=True)
def first_order_walks(graph: Transitions, starts: Ints, seeds: Seeds, length: int) -> Ints:
    """One row of `length` nodes for each start, which depends on its own seed alone."""
    walks = np.full((len(starts), length), END, np.int32)
    streams = seeds.copy()
    for k, start in enumerate(starts):  # Assigning the whole column takes seconds to compile.
        walks[k, 0] = start
    for first in range(0, len(starts), ABREAST):
        for position in range(1, length):
            for k in range(first, min(first + ABREAST, len(starts))):
                node = walks[k, position - 1]
                if node != END:
                    walks[k, position] = step(graph, node, streams[k : k + 1])
    return walks
