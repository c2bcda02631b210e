"""Weighted random walks on a CSR matrix, which need not be symmetric."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.alias import AliasTable, alias_table, draw_between
from graphchorus.kernels.blocks import prefetch_item
from graphchorus.kernels.jit import inlined, kernel
from graphchorus.kernels.streams import Seeds, Stream, next_uniform, uniform

END = -1
"""Fills the rest of a walk that has reached a node with no way out."""
ABREAST = 64
"""Walks that advance together, so that the CPU waits for their memory at the same time."""
LEAST_UNCACHED = 100_000
"""The arcs from which prefetching pays. It changes no walk."""


class Transitions(NamedTuple):
    """Where a walk can go from each node, and how likely each step is."""

    indptr: Ints
    indices: Ints
    table: AliasTable
    """Empty if all weights are equal, which halves the memory that a step reads."""


def transitions(indptr: Ints, indices: Ints, weights: Floats) -> Transitions:
    equal = (weights == weights[:1]).all()
    table = alias_table(weights[:0]) if equal else alias_table(weights, indptr)
    return Transitions(np.array(indptr, np.int32), np.array(indices, np.int32), table)


@inlined
def step(graph: Transitions, node: int, stream: Stream) -> int:
    """A neighbour of `node` in proportion to its weight, or `END` if there is none."""
    start, stop = graph.indptr[node], graph.indptr[node + 1]
    if start == stop:
        return END
    if not len(graph.table.keep):
        return int(graph.indices[start + int(uniform(stream) * (stop - start))])
    return int(graph.indices[draw_between(graph.table, start, stop, stream)])


@kernel(nogil=True)
def first_order_walks(graph: Transitions, starts: Ints, seeds: Seeds, length: int) -> Ints:
    """One row of `length` nodes for each start, which depends on its own seed alone."""
    walks = np.full((len(starts), length), END, np.int32)
    streams = seeds.copy()
    for k, start in enumerate(starts):  # Assigning the whole column takes seconds to compile.
        walks[k, 0] = start
    for first in range(0, len(starts), ABREAST):
        _walk_abreast(graph, walks[first : first + ABREAST], streams[first : first + ABREAST])
    return walks


@inlined
def _walk_abreast(graph: Transitions, walks: Ints, streams: Seeds) -> None:
    for position in range(1, walks.shape[1]):
        prefetch_steps(graph, walks, position, streams)
        for k in range(len(walks)):
            node = walks[k, position - 1]
            if node != END:
                walks[k, position] = step(graph, node, streams[k : k + 1])
                prefetch_item(graph.indptr, walks[k, position])


@inlined
def prefetch_steps(graph: Transitions, walks: Ints, position: int, streams: Seeds) -> None:
    """On a large graph, ask for the arc that each walk will draw next."""
    if len(graph.indices) < LEAST_UNCACHED:
        return
    for k in range(len(walks)):
        node = max(walks[k, position - 1], 0)
        start, stop = graph.indptr[node], graph.indptr[node + 1]
        slot = start + int(next_uniform(streams[k]) * (stop - start))
        prefetch_item(graph.indices, slot)
        if len(graph.table.keep):
            prefetch_item(graph.table.keep, slot)
            prefetch_item(graph.table.alias, slot)
