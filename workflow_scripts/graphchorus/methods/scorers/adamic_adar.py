import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.methods.scorers._neighbours import SharedNeighbours


class AdamicAdar(SharedNeighbours):
    """The index of Adamic and Adar (2003): s(u, v) = Σ 1 / log deg z over shared neighbours z."""

    def weights(self, degrees: Ints) -> Floats:
        return np.asarray(1 / np.log(degrees.clip(min=2)))
