"""Scoring links directly from an embedding."""

from typing import Literal

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.size import row_blocks
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import vectors_mb
from graphchorus.methods.vectors import in_batches, unit_rows

PAIRS_IN_CACHE = 512


class Similarity(LinkScorer):
    """s(u, v) = zᵤ · zᵥ, or the cosine of their angle.

    Vectors that are trained against noise nodes share a direction, which makes all cosines high.
    The centred cosine first subtracts the mean of the unit vectors. Zero vectors score 0.
    """

    seeded = False
    is_head = True

    measure: Literal["inner_product", "cosine", "centred_cosine"]

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        return Cost.for_pairs(stats, pairs).plus(
            vectors_mb(stats.nodes) / 2, stats.nodes / 2e6 + pairs / 5e5
        )

    def scores_tables(self, stats: GraphStats) -> bool:
        return True

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        z = context.inputs["embedding"]["vectors"]

        def of_batch(u: Ints, v: Ints) -> Floats:
            return np.asarray((self._rows(z[u], context) * self._rows(z[v], context)).sum(axis=1))

        return in_batches(pairs, of_batch, PAIRS_IN_CACHE)

    def score_targets(self, graph: Graph, model: Arrays, sources: Ints, context: Context) -> Floats:
        z = context.inputs["embedding"]["vectors"]
        if "targets" not in context.memory:
            context.memory["targets"] = self._rows(
                z if graph.sides is None else z[graph.sides], context
            )
        return np.asarray(self._rows(z[sources], context) @ context.memory["targets"].T)

    def _rows(self, vectors: Floats, context: Context) -> Floats:
        """As they are compared. A large graph's are never all held in this form."""
        z: Floats = vectors.astype(np.float64)
        if self.measure != "inner_product":
            z = unit_rows(z)
        if self.measure == "centred_cosine":
            if "centre" not in context.memory:
                context.memory["centre"] = _centre(context.inputs["embedding"]["vectors"])
            z = unit_rows(z - context.memory["centre"] * z.any(axis=1, keepdims=True))
        return z


def _centre(vectors: Floats) -> Floats:
    """The mean of the unit vectors, without those that are zero."""
    sums = (
        unit_rows(vectors[rows].astype(np.float64)).sum(axis=0) for rows in row_blocks(len(vectors))
    )
    return np.asarray(sum(sums) / max(vectors.any(axis=1).sum(), 1))
