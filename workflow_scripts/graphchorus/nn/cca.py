"""The encoder and the loss of CCA-SSG (Zhang et al., 2021)."""

import torch
from torch import Tensor, nn

from graphchorus.nn.layers import Dropout, glorot
from graphchorus.nn.sparse import Matrix, SparseMatrix


class CCAEncoder(nn.Module):
    """Â · ReLU(Â X W₀) · W₁. In training, each call drops its own columns of X and entries of Â."""

    def __init__(self, n_features: int, width: int, feature_rate: float, edge_rate: float) -> None:
        super().__init__()
        self.first, self.second = glorot(n_features, width), glorot(width, width)
        self.drop_features, self.drop_edges = Dropout(feature_rate), Dropout(edge_rate)

    def forward(self, x: Matrix, a_hat: SparseMatrix) -> Tensor:
        kept = self.drop_features(self.first.new_ones(len(self.first), 1))
        a = self.drop_edges(a_hat)
        z: Tensor = a @ ((a @ (x @ (self.first * kept))).relu() @ self.second)
        return z


def cca_loss(one: Tensor, other: Tensor, decorrelation: float) -> Tensor:
    """−tr(AᵀB) + λ (‖AᵀA − I‖² + ‖BᵀB − I‖²), of the views with centred columns of length 1."""
    a, b = (nn.functional.normalize(z - z.mean(dim=0), dim=0) for z in (one, other))
    identity = torch.eye(a.shape[1], device=a.device)
    overlap = (a.T @ a - identity).square().sum() + (b.T @ b - identity).square().sum()
    return decorrelation * overlap - (a * b).sum()
