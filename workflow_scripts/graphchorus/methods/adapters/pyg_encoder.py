"""A torch-geometric model as an encoder whose vectors' inner products tell links."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.adapters._pyg import PygSettings, input_basis, inputs_of
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads.settings import Head

if TYPE_CHECKING:
    from torch import Tensor

HIDDEN_SHARE = 0.2


class PygEncoder(PygSettings, Embedder):
    """Each epoch hides some edges from the messages, and learns to tell them from uniform pairs."""

    uses = frozenset({"features", "weights"})
    gpu = True

    head: Head = Field("inner_product", exclude=True)
    dimensions: int = Field(64, gt=0)

    def cost(self, stats: GraphStats) -> Cost:
        return self.network_cost(stats, self.epochs)

    def embed(self, graph: Graph, context: Context) -> Floats:
        if not len(graph.edges):
            return np.zeros((graph.n_nodes, self.dimensions), np.float32)

        import torch

        from graphchorus.nn.gcn import reconstruction_loss
        from graphchorus.nn.training import repeatable, train

        rng, device = context.rng, context.device
        inputs = inputs_of(graph, input_basis(graph, rng), device)

        def losses() -> Iterator[Tensor]:
            order = rng.permutation(len(inputs.edges))
            hidden, shown = np.split(order, [max(int(HIDDEN_SHARE * len(order)), 1)])
            noise = torch.tensor(rng.integers(graph.n_nodes, size=(len(hidden), 2)), device=device)
            yield reconstruction_loss(inputs.through(model, shown), inputs.edges[hidden], noise)

        with repeatable(rng, device):
            model = self.network(inputs.x.shape[1], self.dimensions, graph.degrees, 0).to(device)
            context.notes["curves"] = train(
                model, losses, epochs=self.epochs, learning_rate=self.learning_rate
            )
            with torch.no_grad():
                return np.asarray(inputs.through(model).cpu().numpy())
