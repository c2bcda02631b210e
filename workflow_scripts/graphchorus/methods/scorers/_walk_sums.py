"""Sums over all walks between two nodes: R = M + M² + … = (I − M)⁻¹ M."""

from abc import abstractmethod
from functools import partial

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.scorers._columns import entries, first_end_is_commoner

SEARCH_BUDGET = 10_000
"""About how many edges a search follows from one node."""


class WalkSums(LinkScorer):
    """A score that is read from R, for a matrix M with an entry for each edge."""

    seeded = False

    exact_up_to: int = Field(40_000, ge=0)
    """On a graph of more nodes, only the walks that a bounded search around a pair finds count."""

    @abstractmethod
    def sweeps(self) -> float:
        """About how many passes over the graph an exact solve takes."""

    @classmethod
    def refits_quickly(cls) -> bool:
        return False

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        ends, size = min(pairs, stats.nodes), stats.nodes + 2 * stats.edges
        exact = stats.nodes <= self.exact_up_to
        each = self.sweeps() * size / 3e9 if exact else SEARCH_BUDGET / 8e7
        return Cost.for_pairs(stats, pairs).plus(exact * stats.nodes / 1000, 0.4 + ends * each)

    def obstacle(self, stats: GraphStats) -> str | None:
        why = "it searches around every node"
        if stats.nodes <= self.exact_up_to:
            why = "its exact scores take nodes × edges, so lower `exact_up_to`"
        return self.scoring_cost(stats, stats.nodes).too_slow(why)

    def walk_sums(self, graph: Graph, m: sparse.csr_array, pairs: Pairs) -> Floats:
        """R[u, v] for each pair, from column v or from row u."""
        if graph.n_nodes <= self.exact_up_to:
            by_row, from_columns = first_end_is_commoner(pairs), _solved
        else:
            first, second = graph.degrees[pairs].T
            by_row, from_columns = first >= second, _searched
        sums = np.empty(len(pairs))
        sums[~by_row] = from_columns(m, pairs[~by_row])
        sums[by_row] = from_columns(m.T.tocsr(), pairs[by_row, ::-1])
        return sums


def arcs(graph: Graph) -> sparse.csr_array:
    """Entry [u, v] is the weight of going from u to v."""
    return graph.one_way() if graph.directed else graph.adjacency


def walk_sums_times(m: sparse.csr_array, x: Floats) -> Floats:
    """R X, for a matrix X of a few columns."""
    from graphchorus.kernels.gauss_seidel import solve_by_sweeps

    return solve_by_sweeps(m.indptr, m.indices, m.data, m @ x)


def _solved(m: sparse.csr_array, pairs: Pairs) -> Floats:
    return entries(partial(walk_sums_times, m), m.shape[0], pairs)


def _searched(m: sparse.csr_array, pairs: Pairs) -> Floats:
    from graphchorus.kernels.pushing import pushed_walk_sums

    backwards, forwards = ((a.indptr, a.indices, a.data) for a in (m.T.tocsr(), m))
    order, sums = np.argsort(pairs[:, 1]), np.empty(len(pairs))
    sums[order] = pushed_walk_sums(backwards, forwards, pairs[order, ::-1].copy(), SEARCH_BUDGET)
    return sums
