"""Scoring links directly from an embedding."""

from typing import Literal

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import scoring_by_vectors
from graphchorus.methods.vectors import in_batches, unit_rows


class Similarity(LinkScorer):
    """s(u, v) = zᵤ · zᵥ, or the cosine of their angle.

    Vectors that are trained against noise nodes share a direction, which makes all cosines high.
    The centred cosine first subtracts the mean of the unit vectors. Zero vectors score 0.
    """

    seeded = False
    is_head = True

    measure: Literal["inner_product", "cosine", "centred_cosine"]

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        return scoring_by_vectors(stats, pairs)

    def scores_tables(self, stats: GraphStats) -> bool:
        return True

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        z = self._vectors(context)
        return in_batches(pairs, lambda u, v: (z[u] * z[v]).sum(axis=1))

    def score_targets(self, graph: Graph, model: Arrays, sources: Ints, context: Context) -> Floats:
        z = self._vectors(context)
        return np.asarray(z[sources] @ (z if graph.sides is None else z[graph.sides]).T)

    def _vectors(self, context: Context) -> Floats:
        if "vectors" not in context.memory:
            z: Floats = context.inputs["embedding"]["vectors"].astype(np.float64)
            if self.measure != "inner_product":
                z = unit_rows(z)
            if self.measure == "centred_cosine" and (known := z.any(axis=1)).any():
                z[known] -= z.sum(axis=0) / known.sum()
                z = unit_rows(z)
            context.memory["vectors"] = z
        return np.asarray(context.memory["vectors"])
