import numpy as np

from graphchorus.arrays import Arrays, Floats, Pairs
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.scorers._neighbours import sum_over_shared


class CommonNeighbours(LinkScorer):
    """The number of shared neighbours (Newman, 2001): s(u, v) = |N(u) ∩ N(v)|."""

    seeded = False

    def score(self, network: Network, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return sum_over_shared(network, pairs, np.ones(network.n_nodes))
