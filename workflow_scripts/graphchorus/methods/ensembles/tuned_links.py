"""Picking among a link scorer's trials."""

import numpy as np

from graphchorus.common.arrays import Bools, Floats
from graphchorus.methods.ensembles._weighing import WeightedMembers, merits


class TunedLinks(WeightedMembers):
    """All the weight goes to the trial that does best on the validation links."""

    def weigh(self, z: Floats, linked: Bools) -> Floats:
        best = merits(z, linked, self.objective).sum(axis=0).argmax()
        return np.asarray(np.eye(z.shape[1])[best])
