"""The pairs to score on a carved network, with their answers."""

import numpy as np

from graphchorus.arrays import Arrays
from graphchorus.data.negatives import sample_non_edges
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, Step


class CarvedQuestions(Step):
    """The carved network's candidates or else its hidden links, among as many non-edges."""

    rule = "carve_validation"

    def run(self, network: Network, context: Context) -> Arrays:
        if "candidates" in context.inputs:
            pairs = context.inputs["candidates"]["pairs"]
        else:
            hidden = network.without(context.inputs["carved"]["edges"]).edges
            non_edges = sample_non_edges(network, len(hidden), context.rng)
            pairs = context.rng.permutation(np.concatenate([hidden, non_edges]))
        return {"pairs": pairs, "positives": np.flatnonzero(network.has_edges(pairs))}
