"""Drawing pairs of nodes that are not linked."""

import numpy as np

from graphchorus.arrays import Ints, Pairs
from graphchorus.data.network import Network


def possible_ends(network: Network) -> tuple[Ints, Ints]:
    """The nodes that can be a link's first end, and those that can be its second."""
    nodes = np.arange(network.n_nodes)
    if network.sides is None:
        return nodes, nodes
    return nodes[~network.sides], nodes[network.sides]


def count_non_edges(network: Network) -> int:
    first, second = possible_ends(network)
    if network.sides is not None:
        return len(first) * len(second) - len(network.edges)
    ordered = network.n_nodes * (network.n_nodes - 1)
    return (ordered if network.directed else ordered // 2) - len(network.edges)


def sample_non_edges(network: Network, count: int, rng: np.random.Generator) -> Pairs:
    """`count` distinct non-edges, drawn uniformly; all of them if there are no more."""
    first, second = possible_ends(network)
    available = count_non_edges(network)
    count = min(count, available)
    codes: Ints = np.empty(0, np.int64)
    while len(codes) < count:
        # Rejections and repeats grow as the non-edges run out, so the batch grows with them.
        size = 2 * (count - len(codes)) * len(first) * len(second) // (available - len(codes))
        pairs = np.column_stack([rng.choice(first, size), rng.choice(second, size)])
        pairs = pairs[(pairs[:, 0] != pairs[:, 1]) & ~network.has_edges(pairs)]
        codes = np.concatenate([codes, network.encode(pairs)])
        codes = codes[np.sort(np.unique(codes, return_index=True)[1])]
    return network.decode(codes[:count])
