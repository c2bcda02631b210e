"""Skip-gram with negative sampling (Mikolov et al., 2013) over a matrix of walks.

As in word2vec, the nodes within a random reach of each position predict the node there. Two
departures make that one small matrix product, and leave the expected gradient as it is: a window's
nodes share their negatives (Ji et al., 2016), and a node that recurs in it takes one larger step.
"""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.kernels.blocks import prefetch, prefetch_item
from graphchorus.kernels.jit import inlined, kernel
from graphchorus.kernels.negative_sampling import (
    LOOKAHEAD,
    Noise,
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
REUSE_GAP = 32
"""The steps between two uses of a noise node: enough for the window to have moved on, and few
enough for its vector to be still at hand."""


class Vocabulary(NamedTuple):
    """The nodes that are predicted, and noise from among them. No other output is touched."""

    includes: Bools
    noise: Noise


def vocabulary(visits: Ints) -> Vocabulary:
    return Vocabulary(visits > 0, noise_table(visits))


class Trainer(NamedTuple):
    """What one thread keeps from call to call."""

    window: int
    work: Workspace
    repeats: Ints
    """A count for each row of the inputs, which is zero between steps."""
    stream: Stream


class Steps(NamedTuple):
    """Steps are planned before they are taken, so that their rows can be fetched ahead."""

    spans: Ints
    """For each, the start and stop of its piece of the walk, and the position that it predicts."""
    targets: Ints


class Recent(NamedTuple):
    """The last `REUSE_GAP` rows of targets, whose noise may serve again."""

    targets: Ints
    drawn: Ints
    """Its one entry counts all the rows that were drawn."""


def trainer(
    n_rows: int, length: int, window: int, negatives: int, dimensions: int, stream: Stream
) -> Trainer:
    work = workspace(length, negatives, dimensions)
    return Trainer(window, work, np.zeros(n_rows, np.int32), stream)


@kernel(nogil=True)
def train_on_walks(
    inputs: Floats,
    outputs: Floats,
    rows: Ints,
    walks: Ints,
    rates: Floats,
    words: Vocabulary,
    own: Trainer,
) -> None:
    """Update both tables in place, with one learning rate for each walk.

    `rows` are the same walks by their nodes' rows in `inputs`. A walk ends at its first negative
    entry.
    """
    longest, width = walks.shape[1], own.work.gradients.shape[1]
    centres, sources = np.empty(longest, np.int32), np.empty(longest, np.int32)
    source_rates, firsts = np.empty(longest, np.float32), np.empty((longest, width), np.int32)
    steps = Steps(np.empty((3 * longest, 3), np.int32), np.empty((3 * longest, width), np.int32))
    recent = Recent(np.empty((REUSE_GAP, width), np.int32), np.zeros(1, np.int64))
    for k in range(len(walks)):
        walk, piece = walks[k], int(min(max(LARGEST_STEP / rates[k], 1), longest))
        length = n_centres = done = 0
        while length < longest and walk[length] >= 0:
            centres[n_centres] = length
            n_centres += words.includes[walk[length]]
            length += 1
        for c in range(n_centres):
            _draw(firsts[c], walk[centres[c]], recent, words.noise, own.stream)
        while done < n_centres:
            left = centres[done:n_centres], firsts[done:n_centres]
            planned, count = _plan(steps, walk[:length], *left, piece, recent, words.noise, own)
            rate = np.float32(rates[k])
            _take(inputs, outputs, rows[k], steps, count, rate, sources, source_rates, own)
            done += planned


@inlined
def _draw(targets: Ints, target: int, recent: Recent, noise: Noise, stream: Stream) -> None:
    turn, earlier = recent.drawn[0] // REUSE_GAP, recent.targets[recent.drawn[0] % REUSE_GAP]
    draw_targets(earlier, target, earlier, turn, noise, stream)
    for t in range(len(targets)):
        targets[t] = earlier[t]
    recent.drawn[0] += 1


@inlined
def _plan(
    steps: Steps,
    walk: Ints,
    centres: Ints,
    firsts: Ints,
    piece: int,
    recent: Recent,
    noise: Noise,
    own: Trainer,
) -> tuple[int, int]:
    """Cut the centres' windows into pieces, of which the first has its targets in `firsts`.

    Returns how many centres there was room for, and their number of steps.
    """
    c = count = 0
    while c < len(centres) and count + len(walk) <= len(steps.spans):
        centre, reach = centres[c], 1 + int(uniform(own.stream) * own.window)
        start, stop = max(centre - reach, 0), min(centre + reach + 1, len(walk))
        for t in range(firsts.shape[1]):
            steps.targets[count, t] = firsts[c, t]
        while start < stop:
            span, end = steps.spans[count], min(start + piece, stop)
            span[0], span[1], span[2] = start, end, centre
            start, count = end, count + 1
            if start < stop:
                _draw(steps.targets[count], walk[centre], recent, noise, own.stream)
        c += 1
    return c, count


@inlined
def _take(
    inputs: Floats,
    outputs: Floats,
    rows: Ints,
    steps: Steps,
    count: int,
    rate: np.float32,
    sources: Ints,
    rates: Floats,
    own: Trainer,
) -> None:
    """Take the first `count` steps. `sources` and `rates` are room to work in."""
    (spans, targets), repeats, fetched = steps, own.repeats, steps.spans[0, 0]
    # A prefetch stops the CPU until it has looked up the page. In tight loops, look-ups overlap.
    for position in range(fetched, spans[count - 1, 1]):
        prefetch(inputs, rows[position], 0)
        prefetch_item(repeats, rows[position])
    for step in range(count):
        for t in range(targets.shape[1]):
            prefetch(outputs, targets[step, t], 0)
    for step in range(count):
        ahead = min(step + LOOKAHEAD, count - 1)
        while fetched < spans[ahead, 1]:
            prefetch_row(inputs, rows[fetched])
            fetched += 1
        size = _tally(rows, spans[step, 0], spans[step, 1], spans[step, 2], sources, repeats)
        for s in range(size):
            source = np.uint32(sources[s])
            rates[s], repeats[source] = rate * np.float32(repeats[source]), 0
        now, later = targets[step], targets[ahead]
        ascend_window(inputs, outputs, sources[:size], rates, now, later, own.work)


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
