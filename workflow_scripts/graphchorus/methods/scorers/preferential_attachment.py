import numpy as np

from graphchorus.arrays import Arrays, Floats, Pairs
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, LinkScorer


class PreferentialAttachment(LinkScorer):
    """The "degree only" control (Barabási and Albert, 1999): s(u, v) = deg u · deg v."""

    seeded = False
    control = True

    def score(self, network: Network, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return np.asarray(network.degrees[pairs].prod(axis=1), np.float64)
