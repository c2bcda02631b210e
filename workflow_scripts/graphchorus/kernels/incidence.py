"""Kernels on the incidence of nodes and edges: walks on the line graph, and DPBCNE's coupling."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.kernels.jit import inlined, kernel
from graphchorus.kernels.negative_sampling import Noise, Workspace, ascend_each, draw_targets
from graphchorus.kernels.streams import Seeds, Stream, uniform


@kernel(nogil=True)
def line_graph_walks(
    ends: Pairs, indptr: Ints, indices: Ints, starts: Ints, seeds: Seeds, length: int
) -> Ints:
    """One row of `length` edges for each start, which depends on its own seed alone.

    Each step goes uniformly to another edge at either of the `ends`; an edge that has none stays.
    `indptr` and `indices` list each node's edges, so the line graph is never built.
    """
    walks = np.empty((len(starts), length), np.int32)
    streams = seeds.copy()
    for k, start in enumerate(starts):
        walks[k, 0] = start
    # All walks advance together, so that the CPU waits for their memory at the same time.
    for position in range(1, length):
        for k in range(len(starts)):
            edge = walks[k, position - 1]
            walks[k, position] = _adjacent_edge(ends, indptr, indices, edge, streams[k : k + 1])
    return walks


@inlined
def _adjacent_edge(ends: Pairs, indptr: Ints, indices: Ints, edge: int, stream: Stream) -> int:
    u, v = ends[edge, 0], ends[edge, 1]
    others_at_u, others_at_v = indptr[u + 1] - indptr[u] - 1, indptr[v + 1] - indptr[v] - 1
    if others_at_u + others_at_v == 0:
        return edge
    k = int(uniform(stream) * (others_at_u + others_at_v))
    end, k = (u, k) if k < others_at_u else (v, k - others_at_u)
    # The draw never reaches an end's last edge, which therefore stands in for the edge itself.
    drawn = indices[indptr[end] + k]
    return int(indices[indptr[end + 1] - 1] if drawn == edge else drawn)


@kernel(nogil=True)
def train_on_incidences(
    inputs: Floats,
    outputs: Floats,
    sources: Ints,
    indptr: Ints,
    indices: Ints,
    noise: Noise,
    rate: float,
    work: Workspace,
    stream: Stream,
) -> None:
    """Each of the `sources` predicts a uniform entry of its CSR row against noise, in place."""
    targets = np.empty((len(sources), work.gradients.shape[1]), np.int32)
    for k, source in enumerate(sources):
        start, stop = indptr[source], indptr[source + 1]
        incident = indices[start + int(uniform(stream) * (stop - start))]
        draw_targets(targets[k], incident, targets[k - 1], k, noise, stream)
    ascend_each(inputs, outputs, sources, np.full(1, rate, np.float32), targets, work)
