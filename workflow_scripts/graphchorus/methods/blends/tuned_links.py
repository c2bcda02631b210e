"""Picking among a link scorer's trials."""

import numpy as np

from graphchorus.arrays import Bools, Floats
from graphchorus.evaluation.lists import top_quality
from graphchorus.methods.blends._weighing import WeightedMembers


class TunedLinks(WeightedMembers):
    """All the weight goes to the trial that does best on the validation links."""

    seeded = False

    def weigh(self, z: Floats, linked: Bools, rng: np.random.Generator) -> Floats:
        merit = top_quality if self.objective == "top" else _pairs_in_order
        return np.asarray(np.eye(z.shape[1])[np.argmax([merit(linked, trial) for trial in z.T])])


def _pairs_in_order(linked: Bools, scores: Floats) -> float:
    """The AUC, but for a factor that is the same for all trials."""
    others = np.sort(scores[~linked])
    return float(sum(np.searchsorted(others, scores[linked], s).sum() for s in ("left", "right")))
