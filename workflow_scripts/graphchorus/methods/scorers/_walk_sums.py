"""Sums over all walks between two nodes: R = M + M² + … = (I − M)⁻¹ M."""

from functools import partial

import numpy as np
from scipy import sparse

from graphchorus.arrays import Floats, Pairs
from graphchorus.data.network import Network
from graphchorus.methods.scorers._columns import entries, first_end_is_commoner


def arcs(network: Network) -> sparse.csr_array:
    """Entry [u, v] is the weight of going from u to v."""
    if not network.directed:
        return network.adjacency
    u, v = network.edges.astype(np.int32).T
    return sparse.csr_array((network.weights, (u, v)), shape=(network.n_nodes, network.n_nodes))


def walk_sums(m: sparse.csr_array, pairs: Pairs) -> Floats:
    """R[u, v] for each pair, from column v or from row u: whichever serves more pairs."""
    by_row = first_end_is_commoner(pairs)
    sums = np.empty(len(pairs))
    sums[~by_row] = entries(partial(walk_sums_times, m), m.shape[0], pairs[~by_row])
    sums[by_row] = entries(partial(walk_sums_times, m.T.tocsr()), m.shape[0], pairs[by_row, ::-1])
    return sums


def walk_sums_times(m: sparse.csr_array, x: Floats) -> Floats:
    """R X, for a matrix X of a few columns."""
    from graphchorus.kernels.gauss_seidel import solve_by_sweeps

    return solve_by_sweeps(m.indptr, m.indices, m.data, m @ x)
