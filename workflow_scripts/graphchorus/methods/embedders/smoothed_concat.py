"""Joined embeddings, averaged over two hops without any training."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from graphchorus.arrays import Floats
from graphchorus.methods.base import Context, Embedder, Entry, Need
from graphchorus.methods.embedders.concat import PAPER_MEMBERS, Concat

if TYPE_CHECKING:
    from graphchorus.data.network import Network


class SmoothedConcat(Embedder):
    """Z = Â²X, where X joins the members' vectors and Â = D^-½ (A + I) D^-½.

    This is `gcn_stack` without its weights, so the gap between the two is what training adds.
    """

    rule = "stack_embeddings"
    uses = frozenset({"weights"})
    seeded = False

    members: tuple[Entry, ...] = Field(PAPER_MEMBERS, exclude=True, min_length=1)
    """The embedders to join, in order."""

    def needs(self) -> dict[str, Need]:
        return {"concat": Need(Concat(members=self.members))}

    def embed(self, network: Network, context: Context) -> Floats:
        from graphchorus.methods.propagation import normalised_adjacency

        a_hat = normalised_adjacency(network).astype(np.float32)
        return np.asarray(a_hat @ (a_hat @ context.inputs["concat"]["vectors"]))
