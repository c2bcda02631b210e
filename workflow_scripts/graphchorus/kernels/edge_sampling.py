"""LINE's trainer (Tang et al., 2015): negative sampling on arcs drawn by weight."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.alias import AliasTable, draw
from graphchorus.kernels.jit import inlined, kernel
from graphchorus.kernels.negative_sampling import (
    Noise,
    Workspace,
    ascend_each,
    decayed,
    draw_targets,
)
from graphchorus.kernels.streams import Stream

BATCH = 256
"""Samples are drawn this many at a time, so that their rows can be fetched ahead."""


@kernel(nogil=True)
def train_on_arcs(
    inputs: Floats,
    outputs: Floats,
    arcs: Ints,
    by_weight: AliasTable,
    noise: Noise,
    samples: int,
    rate: float,
    work: Workspace,
    stream: Stream,
    start: int,
    stop: int,
) -> None:
    """Take steps `start` to `stop` of `samples`, in place, each on a drawn row of `arcs`.

    For first-order proximity, pass one table as both `inputs` and `outputs`.
    """
    sources = np.empty(BATCH, np.int32)
    targets = np.empty((BATCH, work.gradients.shape[1]), np.int32)
    rates = np.empty(1, np.float32)
    for done in range(start, stop, BATCH):
        size = min(BATCH, stop - done)
        _draw_samples(sources[:size], targets, arcs, by_weight, noise, stream)
        rates[0] = decayed(rate, (done + size / 2) / samples)
        ascend_each(inputs, outputs, sources[:size], rates, targets, work)


@inlined
def _draw_samples(
    sources: Ints, targets: Ints, arcs: Ints, by_weight: AliasTable, noise: Noise, stream: Stream
) -> None:
    for k in range(len(sources)):
        arc = draw(by_weight, stream)
        sources[k] = arcs[arc, 0]
        draw_targets(targets[k], arcs[arc, 1], targets[k - 1], k, noise, stream)
