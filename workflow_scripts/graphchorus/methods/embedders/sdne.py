"""SDNE: an autoencoder of adjacency rows that keeps linked nodes close."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.common.arrays import Ints
from graphchorus.graph.graph import Graph
from graphchorus.methods.embedders._autoencoder import Objective, RowAutoencoder

if TYPE_CHECKING:
    from torch import Tensor

    from graphchorus.nn.autoencoder import Autoencoder


class SDNE(RowAutoencoder):
    """SDNE (Wang, Cui and Zhu, 2016): node i costs ‖(x̂ᵢ − aᵢ) ⊙ bᵢ‖² + α Σⱼ aᵢⱼ ‖yᵢ − yⱼ‖².

    yᵢ encodes the adjacency row aᵢ, x̂ᵢ decodes it, and bᵢⱼ is β on an edge and 1 elsewhere. Weights
    and direction are ignored. The paper's sigmoid layers start from a deep belief network; ours
    are tanh with a linear output, and start at random. On a large graph, time follows nodes².
    """

    alpha: float = Field(1, ge=0)
    """How strongly linked nodes are pulled together."""
    beta: float = Field(10, ge=1)
    """How many times an error on an edge counts, before it is squared."""

    def objective(self, graph: Graph, model: Autoencoder, device: str) -> Objective:
        from graphchorus.nn.autoencoder import proximity_losses
        from graphchorus.nn.sparse import to_torch

        a = graph.adjacency.sign()

        def loss(batch: Ints) -> Tensor:
            first, second = proximity_losses(model, a, batch, self.beta, device)
            return second + self.alpha * first

        return Objective(lambda batch: to_torch(a[batch], device), loss)
