"""Predict, then propagate: the APPNP of Gasteiger et al. (2019)."""

import torch
from torch import Tensor, nn

from graphchorus.nn.layers import Dropout, glorot
from graphchorus.nn.sparse import Matrix, SparseMatrix


class PersonalisedPageRank(nn.Module):
    """Z ← (1 − α) Â Z + α H, `steps` times from Z = H. Each step drops its own entries of Â."""

    def __init__(self, steps: int, teleport: float, edge_dropout: float) -> None:
        super().__init__()
        self.steps, self.teleport = steps, teleport
        self.dropout = Dropout(edge_dropout)

    def forward(self, h: Tensor, adjacency: SparseMatrix) -> Tensor:
        z = h
        for _ in range(self.steps):
            z = torch.lerp(self.dropout(adjacency) @ z, h, self.teleport)
        return z


class APPNPModel(nn.Module):
    """A two-layer perceptron, whose logits are then spread over the graph."""

    def __init__(
        self, n_features: int, n_classes: int, width: int, dropout: float, spread: nn.Module
    ) -> None:
        super().__init__()
        self.first = glorot(n_features, width)
        self.second = glorot(width, n_classes)
        self.dropout = Dropout(dropout)
        self.spread = spread

    def forward(self, x: Matrix, adjacency: SparseMatrix) -> Tensor:
        h = (self.dropout(x) @ self.first).relu()
        logits: Tensor = self.spread(self.dropout(h) @ self.second, adjacency)
        return logits
