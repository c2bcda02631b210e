"""The fixed sample of pairs that puts different methods' scores on one scale."""

from graphchorus.arrays import Arrays
from graphchorus.data.negatives import sample_non_edges
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, Step

SIZE = 4000


class ReferencePairs(Step):
    """Uniform non-edges of the visible network, drawn blindly."""

    rule = "draw_training_pairs"

    def run(self, network: Network, context: Context) -> Arrays:
        return {"pairs": sample_non_edges(network, SIZE, context.rng)}
