"""The gradient step of negative sampling (Mikolov et al., 2013), which skip-gram and LINE share.

A source s, with input vector uₛ, learns to tell its true target t from noise n₁ … nₖ by their
output vectors: it raises log σ(uₛ·vₜ) + Σₖ log σ(−uₛ·vₙₖ). Tables come from `blocks.zero_table`.
"""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.alias import AliasTable, alias_table, draw
from graphchorus.kernels.blocks import (
    BLOCK,
    FLOATS_PER_CACHE_LINE,
    aligned_zeros,
    load,
    multiply_add,
    prefetch,
    repeated,
    store,
    total,
    zero_table,
)
from graphchorus.kernels.jit import inlined
from graphchorus.kernels.streams import Stream

NOISE_POWER = 0.75
FINAL_RATE_SHARE = 0.004
"""The rate falls linearly to this share of itself: from 0.025 to 0.0001, as in gensim."""

USUAL_WIDTH = 128
_USUAL_SHAPE = (6, USUAL_WIDTH)
"""Targets and floats in a row, at the default settings."""

USES, LEAST_REUSED = 16, 50_000
"""Among so many nodes, a noise node serves so many steps, since fetching its vector from memory
takes longer than the arithmetic. The expected gradient is the same."""

LOOKAHEAD = 2
"""How many steps ahead rows are fetched."""
_ROWS_AT_ONCE = 4096

REACH, CELLS_PER_UNIT = np.float32(8), np.float32(64)
_MIDPOINTS = (np.arange(2 * REACH * CELLS_PER_UNIT + 1) + 0.5) / CELLS_PER_UNIT - REACH
SIGMOID = (1 / (1 + np.exp(-_MIDPOINTS))).astype(np.float32)


class Workspace(NamedTuple):
    """Room for one step, so that no step allocates."""

    gradients: Floats
    """Sources × targets."""
    old_outputs: Floats
    """The targets' vectors before the step."""


def workspace(max_sources: int, negatives: int, dimensions: int) -> Workspace:
    gradients = aligned_zeros((max_sources, 1 + negatives), np.float32)
    return Workspace(gradients, zero_table(1 + negatives, dimensions))


def random_table(rows: int, dimensions: int, rng: np.random.Generator) -> Floats:
    """Starting vectors, uniform within ±1/dimensions. No step moves the padding from zero."""
    table = zero_table(rows, dimensions)
    for piece in np.split(table[:, :dimensions], range(_ROWS_AT_ONCE, rows, _ROWS_AT_ONCE)):
        piece[:] = (2 * rng.random(piece.shape, np.float32) - 1) / dimensions
    return table


class Noise(NamedTuple):
    """How negatives are drawn."""

    table: AliasTable
    uses: int
    """The steps that each draw serves: a power of two."""


def noise_table(frequencies: Floats | Ints) -> Noise:
    """Negatives in proportion to frequency^¾."""
    uses = USES if len(frequencies) >= LEAST_REUSED else 1
    return Noise(alias_table(frequencies**NOISE_POWER), uses)


@inlined
def decayed(rate: float, progress: float) -> float:
    """The learning rate once the share `progress` of training is done."""
    return rate * (1 - (1 - FINAL_RATE_SHARE) * progress)


@inlined
def draw_targets(
    targets: Ints, true_target: int, earlier: Ints, turn: int, noise: Noise, stream: Stream
) -> None:
    """Fill `targets` with the true one, and then noise.

    Turn 0 draws all of it. A later turn keeps the `earlier` turn's noise that has uses left.
    """
    targets[0] = true_target
    for k in range(1, len(targets)):
        spent = turn == 0 or (turn + k) & (noise.uses - 1) == 0
        targets[k] = draw(noise.table, stream) if spent else earlier[k]


@inlined
def prefetch_row(table: Floats, row: int) -> None:
    """Ask for a row ahead of its use. On a large graph, waiting for memory is the main cost."""
    for column in range(0, table.shape[1], FLOATS_PER_CACHE_LINE):
        prefetch(table, row, column)


@inlined
def ascend_each(
    inputs: Floats, outputs: Floats, sources: Ints, rates: Floats, targets: Ints, work: Workspace
) -> None:
    """A step for each source in turn, on its own row of `targets`, at the one rate in `rates`."""
    for k in range(len(sources)):
        if k + LOOKAHEAD < len(sources):
            prefetch_row(inputs, sources[k + LOOKAHEAD])
            for t in range(targets.shape[1]):
                prefetch_row(outputs, targets[k + LOOKAHEAD, t])
        ascend(inputs, outputs, sources[k : k + 1], rates, targets[k], work)


@inlined
def ascend(
    inputs: Floats, outputs: Floats, sources: Ints, rates: Floats, targets: Ints, work: Workspace
) -> None:
    """One step in which every source, at its own rate, predicts `targets[0]` against the rest.

    All gradients are taken before any vector moves. Noise that hits the true target is ignored.
    """
    shape = len(targets), inputs.shape[1]
    if shape == _USUAL_SHAPE:
        # The same step, but with constant bounds the compiler unrolls its loops.
        ascend_shaped(inputs, outputs, sources, rates, targets, work, _USUAL_SHAPE)
    else:
        ascend_shaped(inputs, outputs, sources, rates, targets, work, shape)


@inlined
def ascend_shaped(
    inputs: Floats,
    outputs: Floats,
    sources: Ints,
    rates: Floats,
    targets: Ints,
    work: Workspace,
    shape: tuple[int, int],
) -> None:
    """`ascend`, told the number of targets and the width of a row."""
    (gradients, old_outputs), (n_targets, width) = work, shape
    columns = range(0, width, BLOCK)
    for t in range(n_targets):
        for column in columns:
            store(old_outputs, t, column, load(outputs, targets[t], column))

    # Inner products first, and then their gradients in place: two simple loops are faster than one.
    for s in range(len(sources)):
        for t in range(n_targets):
            products = repeated(0)
            for column in columns:
                source = load(inputs, sources[s], column)
                products = multiply_add(source, load(old_outputs, t, column), products)
            gradients[s, t] = total(products)
    for t in range(n_targets):
        label, counted = np.float32(t == 0), np.float32(t == 0 or targets[t] != targets[0])
        for s in range(len(sources)):
            gradients[s, t] = counted * rates[s] * (label - sigmoid(gradients[s, t]))

    for column in columns:
        for t in range(n_targets):
            moved = load(outputs, targets[t], column)
            for s in range(len(sources)):
                source = load(inputs, sources[s], column)
                moved = multiply_add(repeated(gradients[s, t]), source, moved)
            store(outputs, targets[t], column, moved)
        for s in range(len(sources)):
            moved = load(inputs, sources[s], column)
            for t in range(n_targets):
                moved = multiply_add(repeated(gradients[s, t]), load(old_outputs, t, column), moved)
            store(inputs, sources[s], column, moved)


@inlined
def sigmoid(x: np.float32) -> np.float32:
    """σ(x) to within 0.002, from a table."""
    # Written so that a NaN also lands inside the table.
    x = x if x > -REACH else -REACH
    x = x if x < REACH else REACH
    return np.float32(SIGMOID[np.uint32((x + REACH) * CELLS_PER_UNIT)])
