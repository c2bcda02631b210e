"""The simplified graph convolution of Wu et al. (2019)."""

import torch
from torch import Tensor, nn

from graphchorus.nn.layers import glorot
from graphchorus.nn.sparse import Matrix, SparseMatrix


class SGCModel(nn.Module):
    """Âᴷ X W + b, multiplied from the right: Âᴷ X would be nearly dense, and X W is narrow."""

    def __init__(self, n_features: int, n_classes: int, steps: int) -> None:
        super().__init__()
        self.weight = glorot(n_features, n_classes)
        self.bias = nn.Parameter(torch.zeros(n_classes))
        self.steps = steps

    def forward(self, x: Matrix, adjacency: SparseMatrix) -> Tensor:
        z = x @ self.weight
        for _ in range(self.steps):
            z = adjacency @ z
        return z + self.bias
