"""Taking nodes a few at a time, for models that never hold the whole graph."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from graphchorus.common.arrays import Ints
from graphchorus.graph.labels import Labelled
from graphchorus.nn.targets import Targets

SCORING_BATCH = 512
"""Nodes scored at once. Without gradients, a larger batch changes only speed and memory."""


def chunks(nodes: Ints, size: int = SCORING_BATCH) -> list[Ints]:
    return np.split(nodes, range(size, len(nodes), size))


def shuffled_batches(labelled: Labelled, size: int, rng: np.random.Generator) -> Iterator[Labelled]:
    """One epoch: every labelled node once."""
    for rows in chunks(rng.permutation(len(labelled)), size):
        yield replace(labelled, nodes=labelled.nodes[rows], membership=labelled.membership[rows])


def batch_targets(batch: Labelled, device: str) -> Targets:
    """For logits whose first rows are those of the batch's nodes, in order."""
    return Targets(replace(batch, nodes=np.arange(len(batch))), device)
