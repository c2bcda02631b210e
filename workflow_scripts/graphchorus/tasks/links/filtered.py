"""Measuring the filtered ranks of held-out triples, in all and by relation."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.evaluation.filtered import merits, merits_by_chance


def merits_of(metric: str, ranks: Floats | None, rivals: Ints) -> Floats:
    """2 × triples: of the queries from the sources, and from the targets. Chance has no ranks."""
    return (merits_by_chance(metric, rivals) if ranks is None else merits(metric, ranks)).reshape(2, -1)


def best_trial(valid: Sequence[Floats]) -> tuple[int, Floats]:
    """From each trial's validation ranks; and the ranks of the trial best without each fifth."""
    table = np.reshape(valid, (len(valid), 2, -1))
    own, folds = (1 / table).sum(axis=1), np.arange(table.shape[2]) % 5
    winners = np.array([own[:, folds != k].sum(axis=1).argmax() for k in range(5)])[folds]
    return int(own.sum(axis=1).argmax()), table[winners, :, np.arange(len(folds))].T.ravel()


def by_relation(names: Sequence[str], triples: Pairs, found: Floats) -> list[tuple[Any, ...]]:
    """Rows of relation, triples, and the mean of `found` for both ends, targets and sources."""
    counts = np.bincount(triples[:, 2])
    sums = np.array([np.bincount(triples[:, 2], own) for own in (found.mean(axis=0), *found)])
    return [(names[r], int(counts[r]), *(sums[:, r] / counts[r])) for r in np.flatnonzero(counts)]
