"""Sums over the neighbours that two nodes share."""

import numpy as np

from graphchorus.arrays import Floats, Pairs
from graphchorus.data.network import Network
from graphchorus.methods.vectors import in_batches


def sum_over_shared(network: Network, pairs: Pairs, values: Floats) -> Floats:
    """Σ values[z] over z ∈ N(u) ∩ N(v), for each pair (u, v)."""
    linked = network.adjacency.astype(bool)
    sums = in_batches(pairs, lambda u, v: linked[u].multiply(linked[v]) @ values)
    # Rounding keeps equal sums tied, whatever the order of their terms.
    return sums.astype(np.float32)
