"""The GCN of Kipf and Welling (2017), and the loss of their graph autoencoder (2016)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from graphchorus.nn.layers import Dropout, glorot
from graphchorus.nn.sparse import Matrix, SparseMatrix


class GraphConvolution(nn.Module):
    """H′ = Â H W + b."""

    def __init__(self, n_in: int, n_out: int) -> None:
        super().__init__()
        self.weight = glorot(n_in, n_out)
        self.bias = nn.Parameter(torch.zeros(n_out))

    def forward(self, h: Matrix, adjacency: SparseMatrix) -> Tensor:
        return adjacency @ (h @ self.weight) + self.bias


class GCNModel(nn.Module):
    """Two graph convolutions with a ReLU between them."""

    def __init__(self, n_features: int, n_classes: int, width: int, dropout: float) -> None:
        super().__init__()
        self.first = GraphConvolution(n_features, width)
        self.second = GraphConvolution(width, n_classes)
        self.dropout = Dropout(dropout)

    def forward(self, x: Matrix, adjacency: SparseMatrix) -> Tensor:
        h = self.first(self.dropout(x), adjacency).relu()
        logits: Tensor = self.second(self.dropout(h), adjacency)
        return logits


def reconstruction_loss(z: Tensor, edges: Tensor, noise: Tensor) -> Tensor:
    """The mean of −log σ(zᵢ·zⱼ) over `edges`, plus that of −log σ(−zᵢ·zⱼ) over `noise` pairs."""

    def logits(pairs: Tensor) -> Tensor:
        return (z.index_select(0, pairs[:, 0]) * z.index_select(0, pairs[:, 1])).sum(dim=1)

    return -logsigmoid(logits(edges)).mean() - logsigmoid(-logits(noise)).mean()
