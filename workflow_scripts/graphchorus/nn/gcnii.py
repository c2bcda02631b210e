"""The deep graph convolutional network of Chen et al. (2020)."""

from math import log

import torch
from torch import Tensor, nn

from graphchorus.nn.layers import Dropout
from graphchorus.nn.sparse import Matrix, SparseMatrix


class GCNIIModel(nn.Module):
    """Between two dense layers, H ← ReLU(((1 − α) Â H + α H₀)((1 − βₗ) I + βₗ Wₗ)) in layer l.

    H₀ is the first dense layer's output, and βₗ = log(λ / l + 1).
    """

    def __init__(
        self,
        sizes: tuple[int, int, int],
        layers: int,
        teleport: float,
        strength: float,
        dropout: float,
    ) -> None:
        super().__init__()
        n_features, width, n_classes = sizes
        self.first = _uniform(n_features, n_features, width)
        self.first_bias = _uniform(n_features, width)
        self.convolutions = _uniform(width, layers, width, width)
        self.last = nn.Linear(width, n_classes)
        self.betas = [log(strength / layer + 1) for layer in range(1, layers + 1)]
        self.teleport, self.dropout = teleport, Dropout(dropout)

    def forward(self, x: Matrix, adjacency: SparseMatrix) -> Tensor:
        h = (self.dropout(x) @ self.first + self.first_bias).relu()
        # Folding the scalars into the small weights saves passes over the nodes' states.
        start = h * (self.teleport / (1 - self.teleport))
        identity = torch.eye(h.shape[1], device=h.device)
        for weights, beta in zip(self.convolutions, self.betas, strict=True):
            mapping = (1 - self.teleport) * torch.lerp(identity, weights, beta)
            h = ((adjacency @ self.dropout(h)).add_(start) @ mapping).relu_()
        logits: Tensor = self.last(self.dropout(h))
        return logits


def _uniform(n_in: int, *shape: int) -> nn.Parameter:
    return nn.Parameter(torch.empty(shape).uniform_(-(n_in**-0.5), n_in**-0.5))
