"""A spectral embedding that takes a few sparse products and no training."""

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.costs import Cost
from graphchorus.methods.embedders._costs import UNCACHED
from graphchorus.methods.heads.settings import Head
from graphchorus.methods.low_rank import thin_svd, truncated_svd
from graphchorus.methods.vectors import unit_rows


class Spectral(Embedder):
    """Factorise, then propagate, as ProNE does (Zhang et al., 2019).

    U √s comes from a randomised SVD of (D + τ)^-½ (A + I) (D + τ)^-½, where τ is the mean of D:
    without it, small components would take every dimension (Qin and Rohe, 2013). A node's vector
    is the sum of those rows along a random walk from it, half whitened and scaled to length 1.
    Weights count in units of their median, and direction is ignored.
    """

    uses = frozenset({"weights"})

    head: Head = Field("cosine", exclude=True)
    """How two vectors score a link. Centring these ones does not rank links better."""
    dimensions: int = Field(128, gt=0)
    """The length of each node's vector."""
    steps: int = Field(10, gt=0)
    """The length of that walk. A longer one favours larger communities."""

    def cost(self, stats: GraphStats) -> Cost:
        cells = stats.nodes * self.dimensions
        products = stats.edges * self.dimensions * (self.steps + 6)
        return Cost(120 + cells / 45_000 + stats.edges / 6000, 0.1 + cells / 8e6 + products / 1e9)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.cost(stats).too_slow(UNCACHED)

    def embed(self, graph: Graph, context: Context) -> Floats:
        if not len(graph.edges):
            return np.zeros((graph.n_nodes, self.dimensions), np.float32)
        a = graph.adjacency / np.median(graph.weights)
        looped = a + sparse.diags_array(np.minimum(graph.degrees, 1.0))
        sums = looped.sum(axis=1)
        scale = sparse.diags_array((sums + sums.mean()) ** -0.5)
        left, values, _ = truncated_svd(scale @ looped @ scale, self.dimensions, context.rng)

        step = (sparse.diags_array(1 / np.where(sums > 0, a.sum(axis=1), 1)) @ a).astype(np.float32)
        reached, total = left * np.sqrt(values), np.zeros_like(left)
        for _ in range(self.steps):
            reached = step @ reached
            total += reached
        left, values, _ = thin_svd(total)
        return unit_rows(left * np.sqrt(values))
