"""What the embedders that compress each node's row of a matrix have in common."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats, Ints
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.costs import Cost

if TYPE_CHECKING:
    from torch import Tensor

    from graphchorus.nn.autoencoder import Autoencoder
    from graphchorus.nn.sparse import Matrix


class Objective(NamedTuple):
    """Two functions of a batch of nodes."""

    rows: Callable[[Ints], Matrix]
    loss: Callable[[Ints], Tensor]


class RowAutoencoder(Embedder):
    """A node's vector is the code of its row. A subclass says which rows, and at what loss.

    Memory follows nodes × (`batch_size` + `width`). Every step updates the weights of every node,
    so on a large graph an epoch's time follows nodes².
    """

    gpu = True

    dimensions: int = Field(128, gt=0)
    """The length of each node's vector."""
    width: int = Field(256, gt=0)
    """Hidden units on each side of the code."""
    epochs: int = Field(20, gt=0)
    """Passes over the nodes."""
    batch_size: int | None = Field(None, gt=0)
    """Nodes in each step. By default 128; with `entries`, a 32nd of the nodes, from 128 to 512."""
    entries: int | None = Field(None, gt=0)
    """If set, a step rebuilds only so many entries, in a sample of columns: faster, but worse."""
    learning_rate: float = Field(0.001, gt=0)
    """Adam's step size."""
    weight_decay: float = Field(0, ge=0)
    """The strength of the L2 penalty."""

    @abstractmethod
    def objective(self, graph: Graph, model: Autoencoder, device: str) -> Objective: ...

    def batch_size_for(self, n_nodes: int) -> int:
        return self.batch_size or min(max(n_nodes // 32, 128), 512 if self.entries else 128)

    def cost(self, stats: GraphStats) -> Cost:
        nodes, size = stats.nodes, self.batch_size_for(stats.nodes)
        rebuilt = min(self.entries or inf, min(size, nodes) * nodes)
        step = 3e-3 + self.width * (rebuilt * 1.3e-10 + nodes * 5e-9)
        mb = nodes * self.width / 20_000 + rebuilt / 20_000
        return Cost.for_torch(stats).plus(mb, self.epochs * -(-nodes // size) * step)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.cost(stats).too_slow("its time follows nodes²")

    def embed(self, graph: Graph, context: Context) -> Floats:
        vectors = np.zeros((graph.n_nodes, self.dimensions), np.float32)
        if not len(linked := np.flatnonzero(graph.degrees)):
            return vectors

        import torch

        from graphchorus.nn.autoencoder import Autoencoder
        from graphchorus.nn.training import repeatable, train

        size = self.batch_size_for(graph.n_nodes)

        def batches() -> list[Ints]:
            count = -(-len(linked) // size)
            return np.array_split(context.rng.permutation(linked), count)

        with repeatable(context.rng, context.device):
            columns = -(-self.entries // size) if self.entries else graph.n_nodes
            if columns < graph.n_nodes:
                context.notes["caps"] = {"entries": self.entries}
            model = Autoencoder(graph.n_nodes, self.width, self.dimensions, columns)
            model.to(context.device)
            rows, loss = self.objective(graph, model, context.device)
            context.notes["curves"] = train(
                model,
                lambda: map(loss, progress(batches(), "batches of nodes")),
                epochs=self.epochs,
                learning_rate=self.learning_rate,
                weight_decay=self.weight_decay,
            )
            with torch.no_grad():
                for batch in progress(batches(), "batches of nodes encoded"):
                    vectors[batch] = model.encode(rows(batch)).cpu().numpy()
        return vectors
