from graphchorus.arrays import Arrays, Floats, Pairs
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.scorers._neighbours import sum_over_shared


class ResourceAllocation(LinkScorer):
    """Resource allocation (Zhou, Lü and Zhang, 2009): s(u, v) = Σ 1 / deg z over shared z."""

    seeded = False

    def score(self, network: Network, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return sum_over_shared(network, pairs, 1 / network.degrees.clip(min=1))
