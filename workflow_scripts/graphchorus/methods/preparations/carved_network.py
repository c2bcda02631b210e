"""Hiding some visible links, for a method that needs validation data where the split has none."""

from graphchorus.arrays import Arrays
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, Step


class CarvedNetwork(Step):
    """The visible network without a random tenth of its edges."""

    rule = "carve_validation"

    def run(self, network: Network, context: Context) -> Arrays:
        hidden = context.rng.permutation(network.edges)[: len(network.edges) // 10]
        return network.without(hidden).to_arrays()
