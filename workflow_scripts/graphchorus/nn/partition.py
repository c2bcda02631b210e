"""Dividing a graph into overlapping parts of bounded size, each of which a GNN can take whole."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Floats, Ints

HALO_STEPS = 3


class Part(NamedTuple):
    core: Ints
    """The nodes that this part answers for. Every node is in one core."""
    halo: Ints
    """The other nodes that matter most to them."""

    @property
    def nodes(self) -> Ints:
        return np.concatenate([self.core, self.halo])


def divide(a_hat: sparse.csr_array, sizes: Ints, most: int, rng: np.random.Generator) -> list[Part]:
    """Parts whose nodes' `sizes` add up to about `most`, half of it in the core.

    The halo is where short walks from the core spend most time (Gasteiger et al., 2022).
    """
    shuffled = rng.permutation(len(sizes))
    order = shuffled[_neighbours_together(a_hat[shuffled][:, shuffled])]
    count = -(-2 * sizes.sum() // most)
    numbers = (sizes[order].cumsum() - 1) * count // sizes.sum()
    root_degrees, parts = _root_degrees(a_hat), []
    for core in np.split(order, np.flatnonzero(np.diff(numbers)) + 1):
        walkers, visits = np.zeros((2, len(sizes)))
        walkers[core] = 1 / root_degrees[core]
        for _ in range(HALO_STEPS):
            walkers = a_hat @ walkers
            visits += walkers * root_degrees
        visits[core] = 0
        near = shuffled[visits[shuffled] > 0]
        near = near[np.argsort(-visits[near], kind="stable")]
        near = near[sizes[near] <= most // 2]
        parts.append(Part(core, near[sizes[near].cumsum() <= most // 2]))
    return parts


def restricted(a_hat: sparse.csr_array, nodes: Ints) -> sparse.csr_array:
    """Â among these nodes. The neighbours that a node keeps stand in for those that it loses."""
    kept, root_degrees = a_hat[nodes][:, nodes], _root_degrees(a_hat)[nodes]
    kept.data *= np.repeat(root_degrees / (kept @ root_degrees), np.diff(kept.indptr))
    return kept


def _root_degrees(a_hat: sparse.csr_array) -> Floats:
    """D^½, which Â maps to itself."""
    return np.asarray(a_hat.diagonal() ** -0.5)


def _neighbours_together(links: sparse.csr_array) -> Ints:
    """The nodes in order of a hierarchy, in which each cluster joins its closest other in turn.

    This is affinity clustering (Bateni et al., 2017). Every row of `links` has a diagonal entry.
    """
    from scipy.sparse.csgraph import connected_components

    def mapping(targets: Ints, count: int) -> sparse.csr_array:
        rows = np.arange(len(targets))
        return sparse.csr_array((np.ones(len(rows)), (rows, targets)), (len(rows), count))

    levels = [np.arange(links.shape[0])]
    while links.nnz > links.shape[0]:
        entries = links.tocoo()
        closeness = entries.data / np.bincount(levels[-1])[entries.col]
        closeness[entries.row == entries.col] = -1
        closest = entries.col[np.lexsort((closeness, entries.row))[links.indptr[1:] - 1]]
        count, merged = connected_components(mapping(closest, len(closest)), directed=False)
        members = mapping(merged, count)
        links = (members.T @ links @ members).tocsr()
        levels.append(merged[levels[-1]])
    return np.asarray(np.lexsort(levels))
