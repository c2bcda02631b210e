"""The graph autoencoder: a GCN whose vectors' inner products rebuild the edges."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.graph.features import model_input
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.heads.settings import Head
from graphchorus.methods.propagation import normalised_adjacency

if TYPE_CHECKING:
    from torch import Tensor


class GAE(Embedder):
    """GAE (Kipf and Welling, 2016): Z = Â · ReLU(Â X W₀) · W₁, and σ(zᵢ·zⱼ) is a link's chance.

    The paper's loss covers all pairs, with edges and the rest weighted equally. Here each edge
    (i, j) of a batch costs −log σ(zᵢ·zⱼ) − log σ(−zₖ·zₗ) for a uniform pair (k, l), so that no
    matrix of all pairs is formed. The layers have biases, and without features X is A + I, not I.

    Every step encodes the whole graph, so beyond `batch_size` edges, time follows edges².
    """

    uses = frozenset({"features", "weights"})
    gpu = True

    head: Head = Field("inner_product", exclude=True)
    """How two vectors score a link: directly, or by logistic regression on a pair operator."""
    dimensions: int = Field(128, gt=0)
    """The length of each node's vector."""
    width: int = Field(256, gt=0)
    """Hidden units."""
    features: bool = True
    """Whether to use the nodes' features, if there are any."""
    epochs: int = Field(50, gt=0)
    """Passes over the edges."""
    batch_size: int = Field(32_768, gt=0)
    """Edges in each step."""
    learning_rate: float = Field(0.01, gt=0)
    """Adam's step size."""

    def cost(self, stats: GraphStats) -> Cost:
        inputs = stats.features if self.features and stats.features else stats.nodes
        hidden, batch = self.width + self.dimensions, min(self.batch_size, stats.edges)
        steps = self.epochs * -(-stats.edges // self.batch_size)
        floats = (stats.nodes + stats.edges / 3) * hidden + (inputs * self.width + batch * hidden)
        mb = 4 * table_mb(inputs, self.width) + 4 * table_mb(stats.nodes + batch, hidden)
        return Cost.for_torch(stats).plus(mb, steps * floats / 1e8)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.cost(stats).too_slow("its time follows edges² / `batch_size`")

    def embed(self, graph: Graph, context: Context) -> Floats:
        if not len(graph.edges):
            return np.zeros((graph.n_nodes, self.dimensions), np.float32)

        import torch

        from graphchorus.nn.gcn import GCNModel, reconstruction_loss
        from graphchorus.nn.sparse import to_torch
        from graphchorus.nn.training import repeatable, train

        rng, device = context.rng, context.device
        graph = graph if self.features else replace(graph, features=None)
        x, context.notes["features"] = model_input(graph)

        def losses() -> Iterator[Tensor]:
            count = -(-len(graph.edges) // self.batch_size)
            for edges in np.array_split(rng.permutation(graph.edges), count):
                noise = rng.integers(graph.n_nodes, size=edges.shape)
                pairs = (torch.tensor(each, device=device) for each in (edges, noise))
                yield reconstruction_loss(model(*inputs), *pairs)

        with repeatable(rng, device):
            inputs = to_torch(x, device), to_torch(normalised_adjacency(graph), device)
            model = GCNModel(x.shape[1], self.dimensions, self.width, dropout=0).to(device)
            context.notes["curves"] = train(
                model, losses, epochs=self.epochs, learning_rate=self.learning_rate
            )
            with torch.no_grad():
                vectors = np.asarray(model(*inputs).cpu().numpy())
        if graph.features is None:
            vectors[graph.degrees == 0] = 0
        return vectors
