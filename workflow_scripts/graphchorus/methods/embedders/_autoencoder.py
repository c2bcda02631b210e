"""What the embedders that compress each node's row of a matrix have in common."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from pydantic import Field

from graphchorus.arrays import Floats, Ints
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.costs import Cost
from graphchorus.progress import progress

if TYPE_CHECKING:
    from torch import Tensor

    from graphchorus.data.facts import Facts
    from graphchorus.data.network import Network
    from graphchorus.nn.autoencoder import Autoencoder
    from graphchorus.nn.sparse import Matrix


class Objective(NamedTuple):
    """Two functions of a batch of nodes."""

    rows: Callable[[Ints], Matrix]
    loss: Callable[[Ints], Tensor]


class RowAutoencoder(Embedder):
    """A node's vector is the code of its row. A subclass says which rows, and at what loss.

    Memory follows nodes × (`batch_size` + `width`), but an epoch's time follows nodes².
    """

    gpu = True

    dimensions: int = Field(128, gt=0)
    """The length of each node's vector."""
    width: int = Field(256, gt=0)
    """Hidden units on each side of the code."""
    epochs: int = Field(20, gt=0)
    """Passes over the nodes."""
    batch_size: int = Field(128, gt=0)
    """Nodes in each step."""
    learning_rate: float = Field(0.001, gt=0)
    """Adam's step size."""
    weight_decay: float = Field(0, ge=0)
    """The strength of the L2 penalty."""

    @abstractmethod
    def objective(self, network: Network, model: Autoencoder, device: str) -> Objective: ...

    def cost(self, facts: Facts) -> Cost:
        mb = facts.nodes * (self.batch_size + self.width) / 20_000
        return Cost.for_torch(facts).plus(mb, self.epochs * self.width * facts.nodes**2 / 7e9)

    def obstacle(self, facts: Facts) -> str | None:
        return self.cost(facts).too_slow("its time follows nodes²")

    def embed(self, network: Network, context: Context) -> Floats:
        vectors = np.zeros((network.n_nodes, self.dimensions), np.float32)
        if not len(linked := np.flatnonzero(network.degrees)):
            return vectors

        import torch

        from graphchorus.nn.autoencoder import Autoencoder
        from graphchorus.nn.training import repeatable, train

        def batches() -> list[Ints]:
            count = -(-len(linked) // self.batch_size)
            return np.array_split(context.rng.permutation(linked), count)

        with repeatable(context.rng, context.device):
            model = Autoencoder(network.n_nodes, self.width, self.dimensions).to(context.device)
            rows, loss = self.objective(network, model, context.device)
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
