"""The network and the loss with which Chang and Wang (2022) stack embeddings."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn.functional import logsigmoid
from torch.utils.checkpoint import checkpoint

from graphchorus.common.arrays import Floats, Ints
from graphchorus.nn.batches import chunks
from graphchorus.nn.layers import glorot
from graphchorus.nn.sparse import SparseMatrix

ROWS_AT_ONCE = 16_384


class StackModel(nn.Module):
    """Z = tanh(Â · ReLU(Â X W₀) · W₁) for one graph, whose Â X is computed once."""

    def __init__(self, x: Tensor, adjacency: SparseMatrix, width: int, dimensions: int) -> None:
        super().__init__()
        self.adjacency, self.smoothed = adjacency, adjacency @ x
        self.first = glorot(x.shape[1], width)
        self.second = glorot(width, dimensions)

    def forward(self) -> Tensor:
        return (self.adjacency @ ((self.smoothed @ self.first).relu() @ self.second)).tanh()


class PiecewiseStackModel(nn.Module):
    """Chosen rows of the same Z, with the same gradients, however many neighbours they have.

    The hidden layer is computed for `ROWS_AT_ONCE` neighbours at a time, and again on the way back.
    Â and Â X stay off the device.
    """

    def __init__(
        self, smoothed: Floats, adjacency: sparse.csr_array, width: int, dimensions: int
    ) -> None:
        super().__init__()
        self.adjacency, self.smoothed = adjacency, torch.from_numpy(smoothed)
        self.first = glorot(smoothed.shape[1], width)
        self.second = glorot(width, dimensions)

    def forward(self, nodes: Ints) -> Tensor:
        rows = self.adjacency[nodes].tocsc()
        total = self.second.new_zeros(len(nodes), self.second.shape[1])
        for near in chunks(np.flatnonzero(np.diff(rows.indptr)), ROWS_AT_ONCE):
            links = SparseMatrix.from_scipy(rows[:, near].tocsr(), str(total.device))
            total = total + checkpoint(self._messages, links, near, use_reentrant=False)
        return total.tanh()

    def _messages(self, links: SparseMatrix, near: Ints) -> Tensor:
        smoothed = self.smoothed.index_select(0, torch.from_numpy(near)).to(self.first.device)
        return links @ ((smoothed @ self.first).relu() @ self.second)


def edge_loss(z: Tensor, edges: Tensor, noise: Tensor) -> Tensor:
    """The mean over `edges` (i, j) of −log σ(zᵢ·zⱼ) − (1/K) Σₖ log σ(−zᵢ·zₙₖ).

    `noise` holds the K nodes nₖ of each edge.
    """
    own = z.index_select(0, edges[:, 0])
    linked = (own * z.index_select(0, edges[:, 1])).sum(dim=1)
    unlinked = (own[:, None] * z.index_select(0, noise.ravel()).view(*noise.shape, -1)).sum(dim=2)
    return -logsigmoid(linked).mean() - logsigmoid(-unlinked).mean()
