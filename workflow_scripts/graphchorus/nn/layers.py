"""The parts that architectures share."""

import torch
from torch import Tensor, nn

from graphchorus.nn.sparse import Matrix, SparseMatrix


def glorot(n_in: int, n_out: int) -> nn.Parameter:
    """Weights for `x @ weights`, drawn as by Glorot and Bengio (2010)."""
    return nn.Parameter(nn.init.xavier_uniform_(torch.empty(n_in, n_out)))


class Dense(nn.Module):
    """X W + b, from Glorot's weights and a bias of 0."""

    def __init__(self, n_in: int, n_out: int) -> None:
        super().__init__()
        self.weight, self.bias = glorot(n_in, n_out), nn.Parameter(torch.zeros(n_out))

    def forward(self, x: Tensor) -> Tensor:
        return torch.addmm(self.bias, x, self.weight)


class Dropout(nn.Module):
    """Inverted dropout. A sparse matrix draws only for its stored values: a zero stays zero."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, x: Matrix) -> Matrix:
        if not self.training or self.rate == 0:
            return x
        return x.with_values(self._drop(x.values)) if isinstance(x, SparseMatrix) else self._drop(x)

    def _drop(self, x: Tensor) -> Tensor:
        # On a CPU, uniform draws are four times as fast as the Bernoulli draws of torch's dropout.
        return x * torch.rand_like(x).ge_(self.rate).div_(1 - self.rate)
