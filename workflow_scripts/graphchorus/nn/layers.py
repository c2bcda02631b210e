"""The parts that architectures share. They take sparse and dense inputs alike."""

import torch
from torch import Tensor, nn

from graphchorus.nn.sparse import Matrix, SparseMatrix


def glorot(n_in: int, n_out: int) -> nn.Parameter:
    """Weights for `x @ weights`, drawn as by Glorot and Bengio (2010)."""
    return nn.Parameter(nn.init.xavier_uniform_(torch.empty(n_in, n_out)))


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
