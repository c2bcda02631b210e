from collections.abc import Sequence

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays, Floats, Ints
from graphchorus.common.progress import progress
from graphchorus.graph.ends import from_each_source
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.costs import Cost
from graphchorus.methods.scorers._recommender import (
    Factors,
    Recommender,
    degree_powers,
    for_kernels,
    from_origin,
    interactions,
)

STEPS = 3
"""Of conjugate gradients, for each vector in each sweep."""


class Als(Recommender):
    """Alternating least squares for implicit feedback (Hu et al., 2008): s(u, v) = xᵤ · yᵥ.

    It minimises Σ (1 + cᵤᵥ) (linkedᵤᵥ − xᵤ · yᵥ)² over all pairs, plus a ridge penalty. c is 0 for
    an unlinked pair. For a link it grows with the weight, and shrinks with its ends' degrees.
    """

    factors: int | None = Field(None, gt=0)
    """A vector's length. By default 4 + a quarter of the root of the number of edges, up to 128."""
    confidence: float = Field(14, gt=0)
    """The mean of c over the links."""
    regularisation: float = Field(3, gt=0)
    """The ridge penalty, in units of the mean degree."""
    sweeps: int = Field(6, gt=0)
    """How often the sources' vectors and then the targets' are improved."""

    def cost(self, stats: GraphStats) -> Cost:
        factors = self._factors(stats.edges)
        work = self.sweeps * factors * (stats.nodes * factors + 4 * stats.edges)
        return Cost.for_size(stats).plus(100 + stats.nodes * factors / 60_000, work / 2e9)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        links, factors = interactions(graph).links, self._factors(len(graph.edges))
        x, y = (context.rng.random((n, factors), np.float32) / 100 for n in links.shape)
        ridge = self.regularisation * links.nnz / max(np.mean(_linked(links)), 1) or 1
        extra = self._extra(links)
        for _ in progress(range(self.sweeps), "sweeps"):
            _improve(extra, x, y, ridge, np.arange(len(x)), STEPS)
            _improve(extra.T, y, x, ridge, np.arange(len(y)), STEPS)
        return {"sources": x, "targets": y, "ridge": np.array(ridge)}

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        """A source with a new link, and then a target without a vector, is solved for anew."""
        assert graph.origin is not None
        assert graph.origin_nodes is not None
        ends, ridge = interactions(graph), float(fitted["ridge"])
        x, y = (
            from_origin(graph, getattr(ends, end), fitted[end]) for end in ("sources", "targets")
        )
        before = graph.origin_nodes[graph.edges]
        old = (before >= 0).all(axis=1) & graph.origin.has_edges(before.clip(min=0))
        if not old.all():
            extra, steps = self._extra(ends.links), min(x.shape[1], 30)
            changed = np.unique(ends.places[from_each_source(graph, graph.edges[~old])[:, 0]])
            _improve(extra, x, y, ridge, changed, steps)
            _improve(extra.T, y, x, ridge, np.flatnonzero(~y.any(axis=1)), steps)
        return {"sources": x, "targets": y, "ridge": fitted["ridge"]}

    def terms(self, links: sparse.csr_array, model: Arrays) -> Sequence[Factors]:
        return [Factors(model["sources"], model["targets"])]

    def _extra(self, links: sparse.csr_array) -> sparse.csr_array:
        damped = degree_powers(links, -0.3, -0.3)
        return damped * (self.confidence * links.nnz / (damped.sum() or 1))

    def _factors(self, edges: int) -> int:
        return self.factors or min(int(edges**0.5 / 4) + 4, 128)


def _linked(links: sparse.csr_array) -> list[int]:
    """How many sources and how many targets have a link."""
    return [int(np.count_nonzero(links.sum(axis=axis))) for axis in (1, 0)]


def _improve(
    extra: sparse.sparray, own: Floats, other: Floats, ridge: float, rows: Ints, steps: int
) -> None:
    from graphchorus.kernels.least_squares import improve_factors

    gram = (other.T @ other + ridge * np.eye(other.shape[1])).astype(np.float32)
    improve_factors(for_kernels(extra), own, other, gram, rows, steps)
