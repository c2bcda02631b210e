"""Skip-gram with negative sampling (Mikolov et al., 2013) over a matrix of walks.

As in word2vec, the nodes within a random reach of each position predict the node there. Two
departures make that one small matrix product, and leave the expected gradient as it is: a window's
nodes share their negatives (Ji et al., 2016), and a node that recurs in it takes one larger step.
"""

import numpy as np

from graphchorus.arrays import Floats, Ints
from graphchorus.kernels.alias import AliasTable
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.negative_sampling import (
    Workspace,
    ascend,
    draw_targets,
    prefetch_row,
)
from graphchorus.kernels.streams import Stream, uniform


@kernel()
def train_on_walks(
    inputs: Floats,
    outputs: Floats,
    walks: Ints,
    window: int,
    noise: AliasTable,
    rates: Floats,
    work: Workspace,
    stream: Stream,
) -> None:
    """Update both tables in place, with one learning rate for each walk.

    A walk ends at its first negative entry. `work` needs room for 2 × `window` sources.
    """
    targets = np.empty((walks.shape[1], work.gradients.shape[1]), np.int32)
    sources, source_rates = np.empty(2 * window, np.int32), np.empty(2 * window, np.float32)
    place = np.full(len(inputs), -1, np.int32)
    for k in range(len(walks)):
        walk, rate = walks[k], np.float32(rates[k])
        length = 0
        while length < len(walk) and walk[length] >= 0:
            draw_targets(targets[length], walk[length], noise, stream)
            length += 1
        for centre in range(length):
            if centre + 1 < length:
                for target in targets[centre + 1]:
                    prefetch_row(outputs, target)
            reach = 1 + int(uniform(stream) * window)
            count = 0
            for position in range(max(centre - reach, 0), min(centre + reach + 1, length)):
                if position != centre:
                    node = walk[position]
                    if place[node] < 0:
                        place[node], sources[count], source_rates[count] = count, node, 0
                        count += 1
                    source_rates[place[node]] += rate
            for s in range(count):
                place[sources[s]] = -1
            ascend(inputs, outputs, sources[:count], source_rates, targets[centre], work)
