"""Graph-MLP (Hu et al., 2021): a perceptron, and the loss through which it learns the graph."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize

from graphchorus.common.arrays import Floats, Ints
from graphchorus.graph.labels import Labelled
from graphchorus.nn.batches import chunks
from graphchorus.nn.layers import Dropout, glorot
from graphchorus.nn.neighbourhoods import Table
from graphchorus.nn.sparse import Matrix, batch_to_torch
from graphchorus.nn.targets import predictions


class GraphMLPModel(nn.Module):
    """Z = Dropout(LayerNorm(GELU(X W₀))) W₁, and the logits Z W₂. Each layer has a bias."""

    def __init__(self, n_features: int, n_classes: int, width: int, dropout: float) -> None:
        super().__init__()
        self.first = glorot(n_features, width)
        self.bias = nn.Parameter(torch.zeros(width))
        self.norm = nn.LayerNorm(width, eps=1e-6)
        self.dropout = Dropout(dropout)
        self.second = nn.Linear(width, width)
        self.dense = nn.Linear(width, n_classes)

    def embed(self, x: Matrix) -> Tensor:
        z: Tensor = self.second(self.dropout(self.norm(gelu(x @ self.first + self.bias))))
        return z

    def forward(self, x: Matrix) -> Tensor:
        logits: Tensor = self.dense(self.embed(x))
        return logits

    def logits(self, features: Table, nodes: Ints) -> Tensor:
        device = str(self.first.device)
        return torch.cat([self(batch_to_torch(features[part], device)) for part in chunks(nodes)])

    def predictions(self, features: Table, like: Labelled) -> Floats:
        with torch.no_grad():
            return predictions(self.logits(features, np.arange(features.shape[0])), like)


def fill_batch(nodes: Ints, size: int, n_nodes: int, rng: np.random.Generator) -> Ints:
    """`nodes`, followed by distinct random others up to `size`, or until none is left."""
    drawn = rng.choice(n_nodes, min(size, n_nodes), replace=False)
    return np.concatenate([nodes, drawn[~np.isin(drawn, nodes)]])[:size]


def power_among(adjacency: sparse.csr_array, nodes: Ints, order: int) -> sparse.coo_array:
    """The rows and columns `nodes` of a symmetric matrix's power, without forming the rest."""
    walks = [sparse.eye_array(adjacency.shape[0], format="csr")[nodes]]
    # Meeting halfway keeps the factors far sparser than whole rows of the power would be.
    for _ in range(order - order // 2):
        walks.append(walks[-1] @ adjacency)
    return (walks[-1] @ walks[order // 2].T).tocoo()


def neighbour_contrast(z: Tensor, closeness: sparse.coo_array, temperature: float) -> Tensor:
    """The mean of −log(Σⱼ γᵢⱼ eᵢⱼ / Σⱼ eᵢⱼ) over j ≠ i, where eᵢⱼ = exp(cos(zᵢ, zⱼ) / τ).

    γ is `closeness`. A node that is close to no other here is left out of the mean.
    """
    apart = closeness.row != closeness.col
    if not apart.any():
        return z.new_zeros(())
    anchors, rows = np.unique(closeness.row[apart], return_inverse=True)
    anchor, row, column = (
        torch.tensor(numbers, dtype=torch.int64, device=z.device)
        for numbers in (anchors, rows, closeness.col[apart])
    )
    # Tiny weights would underflow in float32, so each row's sum is taken out of the logarithm.
    totals = np.bincount(rows, closeness.data[apart])
    gamma = torch.tensor(closeness.data[apart] / totals[rows], dtype=z.dtype, device=z.device)

    unit = normalize(z, dim=1)
    similarity = (unit.index_select(0, anchor) / temperature) @ unit.T
    shares = similarity.scatter_(1, anchor[:, None], -torch.inf).softmax(dim=1)
    close_shares = shares.flatten().index_select(0, row * len(z) + column)
    close = z.new_zeros(len(anchor)).index_add(0, row, gamma * close_shares)
    return -close.log().mean() - float(np.log(totals).mean())
