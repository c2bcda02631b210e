"""DNGR: a denoising autoencoder of where a random surfer goes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.common.arrays import Ints
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.costs import Cost
from graphchorus.methods.embedders._autoencoder import Objective, RowAutoencoder
from graphchorus.methods.heads.settings import Head

if TYPE_CHECKING:
    from torch import Tensor

    from graphchorus.nn.autoencoder import Autoencoder

MOST_KEPT = 2**25
"""Entries of the PPMI, at 8 bytes each. A larger matrix is computed anew in each epoch."""
USUAL_DENSITY = 0.05


class DNGR(RowAutoencoder):
    """DNGR (Cao, Lu and Xu, 2016): node i costs ‖x̂ᵢ − xᵢ‖², with x̂ᵢ rebuilt from a damaged xᵢ.

    xᵢ is its row of the PPMI of random surfing, which follows weights and ignores direction. The
    paper trains sigmoid layers one after another; ours are tanh, and train together. Time follows
    nodes × (nodes + edges).
    """

    uses = frozenset({"weights"})

    head: Head = Field("cosine", exclude=True)
    """How two vectors score a link. Centring these ones does not rank links better."""
    steps: int = Field(10, gt=0)
    """Steps that the surfer takes."""
    alpha: float = Field(0.98, gt=0, le=1)
    """The chance that the surfer goes on at each step, rather than back to the start."""
    noise: float = Field(0.2, ge=0, lt=1)
    """The share of a row's entries that are set to zero in training."""

    def cost(self, stats: GraphStats) -> Cost:
        nodes, entries = stats.nodes, USUAL_DENSITY * stats.nodes**2
        kept = entries <= MOST_KEPT
        surfed = (1 + self.epochs * (not kept)) * self.steps * nodes * (nodes + stats.edges / 4)
        mb = nodes * self.batch_size_for(nodes) / 50_000 + kept * entries / 2**16
        encoded = self.epochs * entries * self.width
        return super().cost(stats).plus(mb, surfed / 8e8 + encoded / 1e10)

    def objective(self, graph: Graph, model: Autoencoder, device: str) -> Objective:
        from graphchorus.nn.layers import Dropout
        from graphchorus.nn.sparse import to_torch
        from graphchorus.nn.surfing import SurfingPPMI

        ppmi = SurfingPPMI(graph.adjacency, self.steps, self.alpha, device)
        rows = ppmi.reader(self.batch_size_for(graph.n_nodes), MOST_KEPT)
        damage = Dropout(self.noise)

        def loss(batch: Ints) -> Tensor:
            x = rows(batch)
            return model.squared_error(model.encode(damage(to_torch(x, device))), x) / len(batch)

        return Objective(lambda batch: to_torch(rows(batch), device), loss)
