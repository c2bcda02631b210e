import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.methods.scorers._neighbours import SharedNeighbours


class ResourceAllocation(SharedNeighbours):
    """Resource allocation (Zhou, Lü and Zhang, 2009): s(u, v) = Σ 1 / deg z over shared z."""

    def weights(self, degrees: Ints) -> Floats:
        return np.asarray(1 / degrees.clip(min=1))
