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

LARGEST_STEP = 0.25
"""The most that the rates of one step may add up to. A window that would exceed it is taken in
pieces, each with its own negatives. Otherwise wide windows and high rates overshoot and diverge."""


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

    A walk ends at its first negative entry. `work` needs room for as many sources as a walk has.
    """
    longest = walks.shape[1]
    targets = np.empty((longest, work.gradients.shape[1]), np.int32)
    sources, source_rates = np.empty(longest, np.int32), np.empty(longest, np.float32)
    repeats = np.zeros(len(inputs), np.int32)
    for k in range(len(walks)):
        walk, rate = walks[k], np.float32(rates[k])
        piece = int(min(max(LARGEST_STEP / rates[k], 1), longest))
        length = 0
        while length < longest and walk[length] >= 0:
            draw_targets(targets[length], walk[length], noise, stream)
            length += 1
        for centre in range(length):
            for t in range(targets.shape[1]):
                prefetch_row(outputs, targets[min(centre + 1, length - 1), t])
            reach = 1 + int(uniform(stream) * window)
            start, stop = max(centre - reach, 0), min(centre + reach + 1, length)
            while start < stop:
                end = min(start + piece, stop)
                count = _tally(walk, start, end, centre, sources, repeats)
                for s in range(count):
                    source_rates[s] = rate * np.float32(repeats[sources[s]])
                    repeats[sources[s]] = 0
                ascend(inputs, outputs, sources[:count], source_rates, targets[centre], work)
                if (start := end) < stop:
                    draw_targets(targets[centre], walk[centre], noise, stream)


@kernel(forceinline=True)
def _tally(walk: Ints, start: int, stop: int, centre: int, nodes: Ints, repeats: Ints) -> int:
    """List the distinct `nodes` of a piece of a window, with their `repeats`; return how many."""
    count = 0
    for position in range(start, stop):
        # Arithmetic stands in for branches, which the CPU could not predict.
        node, counted = np.uint32(walk[position]), position != centre
        nodes[count] = node
        count += counted & (repeats[node] == 0)
        repeats[node] += counted
    return count
