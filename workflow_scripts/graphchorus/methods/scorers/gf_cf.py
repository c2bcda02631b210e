from collections.abc import Sequence

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.costs import Cost
from graphchorus.methods.low_rank import truncated_svd
from graphchorus.methods.scorers._recommender import (
    Chain,
    Factors,
    Recommender,
    degree_powers,
    from_origin,
    interactions,
    origin_places,
    sums,
)

PASSES = 6


class GfCf(Recommender):
    """GF-CF, a graph filter (Shen et al., 2021): S = R (NᵀN + α D^-½ V Vᵀ) D^β.

    R is the matrix of sources × targets, and D holds the targets' degrees. N is R divided by the
    roots of both ends' degrees, and V holds its leading singular vectors. The paper has β = 0 for
    the first term and ½ for the second.
    """

    rank: int | None = Field(None, gt=0)
    """The columns of V. By default a quarter of the root of the number of edges, up to 256."""
    alpha: float = Field(0.5, ge=0)
    """The weight of the low-rank term."""
    beta: float = Field(0.25, ge=0, le=1)
    """How far popular targets are favoured."""

    def cost(self, stats: GraphStats) -> Cost:
        rank = self._rank(stats.edges)
        return Cost.for_size(stats).plus(stats.nodes * rank / 60_000, stats.edges * rank / 6e7)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        normalised = degree_powers(interactions(graph).links, -0.5, -0.5)
        _, values, right = truncated_svd(
            normalised, self._rank(len(graph.edges)), context.rng, PASSES
        )
        return {"targets": right, "values": values}

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        """A new target's row of V follows from NᵀN V = V diag(s)²."""
        ends, values = interactions(graph), fitted["values"]
        right = from_origin(graph, ends.targets, fitted["targets"])
        if len(new := np.flatnonzero(origin_places(graph, ends.targets) < 0)):
            normalised = degree_powers(ends.links, -0.5, -0.5)
            right[new] = normalised[:, new].T @ (normalised @ right) / np.maximum(values, 0.1) ** 2
        return {"targets": right, "values": values}

    def terms(self, links: sparse.csr_array, model: Arrays) -> Sequence[Chain | Factors]:
        start, right = degree_powers(links, 0, -0.5), model["targets"]
        back, onward = degree_powers(links, -1, 0).T, degree_powers(links, 0, self.beta - 0.5)
        popular = right * sums(links)[1][:, None] ** self.beta
        return [Chain(start, back, onward), Factors(self.alpha * (start @ right), popular)]

    def _rank(self, edges: int) -> int:
        return self.rank or min(int(edges**0.5 / 4) + 1, 256)
