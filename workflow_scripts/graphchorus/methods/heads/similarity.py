"""Scoring links directly from an embedding."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from graphchorus.arrays import Arrays, Floats, Pairs
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import scoring_by_vectors
from graphchorus.methods.vectors import in_batches, unit_rows

if TYPE_CHECKING:
    from graphchorus.data.facts import Facts
    from graphchorus.data.network import Network


class Similarity(LinkScorer):
    """s(u, v) = zᵤ · zᵥ, or the cosine of their angle."""

    seeded = False

    cosine: bool = True

    def scoring_cost(self, facts: Facts, pairs: int) -> Cost:
        return scoring_by_vectors(facts, pairs)

    def score(self, network: Network, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        z: Floats = context.inputs["embedding"]["vectors"].astype(np.float64)
        if self.cosine:
            z = unit_rows(z)
        return in_batches(pairs, lambda u, v: (z[u] * z[v]).sum(axis=1))
