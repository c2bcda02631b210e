"""Skip-gram with negative sampling (Mikolov et al., 2013) over a matrix of walks.

As in word2vec, the nodes within a random reach of each position predict the node there. Two
departures make that one small matrix product, and leave the expected gradient as it is: a window's
nodes share their negatives (Ji et al., 2016), and a node that recurs in it takes one larger step.
"""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.kernels.alias import AliasTable
from graphchorus.kernels.jit import inlined, kernel
from graphchorus.kernels.negative_sampling import (
    LOOKAHEAD,
    Workspace,
    draw_targets,
    noise_table,
    prefetch_row,
    workspace,
)
from graphchorus.kernels.streams import Stream, uniform
from graphchorus.kernels.window_step import ascend_window

LARGEST_STEP = 0.25
"""The most that the rates of one step may add up to. A window that would exceed it is taken in
pieces, each with its own negatives. Otherwise wide windows and high rates overshoot and diverge."""


class Vocabulary(NamedTuple):
    """The nodes that are predicted, and noise from among them. No other output is touched."""

    includes: Bools
    noise: AliasTable


def vocabulary(visits: Ints) -> Vocabulary:
    return Vocabulary(visits > 0, noise_table(visits))


class Trainer(NamedTuple):
    """What one thread keeps from call to call."""

    window: int
    work: Workspace
    repeats: Ints
    """A count for each node, which is zero between steps."""
    stream: Stream


def trainer(
    n_nodes: int, length: int, window: int, negatives: int, dimensions: int, stream: Stream
) -> Trainer:
    work = workspace(length, negatives, dimensions)
    return Trainer(window, work, np.zeros(n_nodes, np.int32), stream)


@kernel(nogil=True)
def train_on_walks(
    inputs: Floats, outputs: Floats, walks: Ints, rates: Floats, words: Vocabulary, own: Trainer
) -> None:
    """Update both tables in place, with one learning rate for each walk.

    A walk ends at its first negative entry.
    """
    (window, work, repeats, stream), longest = own, walks.shape[1]
    targets = np.empty((longest, work.gradients.shape[1]), np.int32)
    centres, sources = np.empty(longest, np.int32), np.empty(longest, np.int32)
    source_rates = np.empty(longest, np.float32)
    for k in range(len(walks)):
        walk, rate = walks[k], np.float32(rates[k])
        piece = int(min(max(LARGEST_STEP / rates[k], 1), longest))
        length = steps = fetched = 0
        while length < longest and walk[length] >= 0:
            centres[steps] = length
            steps += words.includes[walk[length]]
            length += 1
        for step in range(steps):
            draw_targets(targets[step], walk[centres[step]], words.noise, stream)
        for step in range(steps):
            centre, ahead = centres[step], min(step + LOOKAHEAD, steps - 1)
            for t in range(targets.shape[1]):
                prefetch_row(outputs, targets[ahead, t])
            while fetched < min(centres[ahead] + window, length):
                prefetch_row(inputs, walk[fetched])
                fetched += 1
            reach = 1 + int(uniform(stream) * window)
            start, stop = max(centre - reach, 0), min(centre + reach + 1, length)
            while start < stop:
                end = min(start + piece, stop)
                count = _tally(walk, start, end, centre, sources, repeats)
                for s in range(count):
                    source = np.uint32(sources[s])
                    source_rates[s], repeats[source] = rate * np.float32(repeats[source]), 0
                ascend_window(inputs, outputs, sources[:count], source_rates, targets[step], work)
                if (start := end) < stop:
                    draw_targets(targets[step], walk[centre], words.noise, stream)


@inlined
def _tally(walk: Ints, start: int, stop: int, centre: int, nodes: Ints, repeats: Ints) -> int:
    """List the distinct `nodes` of a piece of a window, with their `repeats`; return how many."""
    count = 0
    for position in range(start, stop):
        # Arithmetic stands in for branches, which the CPU could not predict.
        node, counted = np.uint32(walk[np.uintp(position)]), position != centre
        nodes[np.uintp(count)] = node
        count += counted & (repeats[node] == 0)
        repeats[node] += counted
    return count
