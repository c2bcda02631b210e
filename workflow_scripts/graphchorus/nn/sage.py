"""GraphSAGE (Hamilton et al., 2017), on the sampled neighbourhoods of one batch at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, normalize

from graphchorus.common.arrays import Floats, Ints
from graphchorus.nn.batches import chunks
from graphchorus.nn.layers import Dropout, glorot
from graphchorus.nn.neighbourhoods import Table, pool_maximum, sample_neighbours
from graphchorus.nn.sparse import Matrix, batch_to_torch


class Batch(NamedTuple):
    """Some nodes and their sampled neighbours: together the batch's members, numbered from 0."""

    features: Matrix
    """Members × features."""
    pooled_features: Matrix
    """The same, pooled over each member's own sample. No parameter is involved yet."""
    nodes: Tensor
    neighbours: Tensor
    """Node after node, each beginning at its entry in `starts`."""
    starts: Tensor
    shares: Tensor | None
    """Each neighbour's weight in a mean; None for a maximum."""

    def pool(self, h: Tensor) -> Tensor:
        """From a state for each member to one for each node's neighbourhood."""
        mode = "max" if self.shares is None else "sum"
        return embedding_bag(
            self.neighbours, h, self.starts, mode=mode, per_sample_weights=self.shares
        )


@dataclass(frozen=True, eq=False)
class Sampler:
    """Draws batches from a graph that stays in main memory. Only a batch reaches the device."""

    adjacency: sparse.csr_array
    features: Table
    samples: tuple[int | None, int | None]
    """The most neighbours that a node gets at the first hop and at the second."""
    importance: Floats
    """Each node's weight in a mean."""
    maximum: bool
    """Whether neighbours are pooled by their maximum, in place of a mean."""
    device: str = "cpu"

    def draw(self, nodes: Ints, rng: np.random.Generator) -> Batch:
        near = sample_neighbours(self.adjacency, nodes, self.samples[0], self.importance, rng)
        members, numbers = np.unique(np.concatenate([nodes, near.indices]), return_inverse=True)
        far = sample_neighbours(self.adjacency, members, self.samples[1], self.importance, rng)
        pooled = pool_maximum(far, self.features) if self.maximum else far @ self.features
        return Batch(
            features=batch_to_torch(self.features[members], self.device),
            pooled_features=batch_to_torch(pooled, self.device),
            nodes=torch.tensor(numbers[: len(nodes)], device=self.device),
            neighbours=torch.tensor(numbers[len(nodes) :], device=self.device),
            starts=torch.tensor(near.indptr[:-1], dtype=torch.int64, device=self.device),
            shares=None if self.maximum else torch.tensor(near.data, device=self.device),
        )

    def replay(self, nodes: Ints, rng: np.random.Generator) -> Callable[[], Iterable[Batch]]:
        """A source of the same batches at every call, which never holds more than one."""
        seed, parts = rng.integers(2**63), chunks(nodes)

        def redraw() -> Iterable[Batch]:
            stream = np.random.default_rng(seed)
            return (self.draw(part, stream) for part in parts)

        return redraw if len(parts) > 1 else list(redraw()).copy


class SageLayer(nn.Module):
    """h′ = h W₁ + pooled W₂ + b."""

    def __init__(self, n_in: int, n_out: int, dropout: float) -> None:
        super().__init__()
        self.own, self.pooled = glorot(n_in, n_out), glorot(n_in, n_out)
        self.bias = nn.Parameter(torch.zeros(n_out))
        self.dropout = Dropout(dropout)

    def forward(self, h: Matrix, pooled: Matrix) -> Tensor:
        total: Tensor = self.dropout(h) @ self.own + self.dropout(pooled) @ self.pooled
        return total + self.bias


class SageModel(nn.Module):
    """Two GraphSAGE layers and a dense one, from a batch to its nodes' logits."""

    def __init__(self, n_features: int, n_classes: int, width: int, dropout: float) -> None:
        super().__init__()
        self.first = SageLayer(n_features, width, dropout)
        self.second = SageLayer(width, width, dropout)
        self.dense = nn.Linear(width, n_classes)

    def forward(self, batch: Batch) -> Tensor:
        h = _unit_length(self.first(batch.features, batch.pooled_features).relu())
        z = _unit_length(self.second(h.index_select(0, batch.nodes), batch.pool(h)))
        logits: Tensor = self.dense(z)
        return logits

    def logits(self, batches: Iterable[Batch]) -> Tensor:
        return torch.cat([self(batch) for batch in batches])


def _unit_length(h: Tensor) -> Tensor:
    # Dropout can empty a row, whose gradient is then 1 / eps: torch's 1e-12 would stall Adam.
    return normalize(h, dim=1, eps=1e-4)
