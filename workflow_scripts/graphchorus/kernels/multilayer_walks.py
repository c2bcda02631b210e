"""struc2vec's walk, which moves between layers as well as within them."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.streams import Seeds, uniform
from graphchorus.kernels.walks import Transitions, step

STAY = 0.3
"""The chance of stepping within the layer, as in the authors' code."""


@kernel(nogil=True)
def multilayer_walks(
    graph: Transitions, climb: Floats, depths: Ints, starts: Ints, seeds: Seeds, length: int
) -> Ints:
    """One row of `length` nodes for each start. Walks begin in layer 0.

    Row k × nodes + u of `graph` holds u's steps in layer k, and u has some in each of its first
    `depths[u]` layers. A walk that does not step goes up with probability `climb[k, u]` and else
    down, or stays put where there is no such layer. Only steps are recorded.
    """
    walks = np.empty((len(starts), length), np.int32)
    stream = np.empty(1, np.uint64)
    for k in range(len(starts)):
        node, layer, stream[0] = starts[k], 0, seeds[k]
        walks[k, 0] = node
        for position in range(1, length):
            while uniform(stream) >= STAY:
                move = 1 if uniform(stream) < climb[layer, node] else -1
                layer = max(min(layer + move, depths[node] - 1), 0)
            node = step(graph, layer * len(depths) + node, stream)
            walks[k, position] = node
    return walks
