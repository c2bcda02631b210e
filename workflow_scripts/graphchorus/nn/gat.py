"""The graph attention network of Veličković et al. (2018)."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import elu, leaky_relu

from graphchorus.nn.layers import Dropout, glorot
from graphchorus.nn.sparse import Matrix, SparseMatrix, to_numpy

SLOPE = 0.2
"""LeakyReLU's, below 0."""


class GraphAttention(nn.Module):
    """h′ᵢ = Σⱼ αᵢⱼ zⱼ + b, with z = h W and αᵢⱼ = softmaxⱼ LeakyReLU(a · zᵢ + a′ · zⱼ).

    j runs over the entries of row i of `adjacency`, whose values play no part. The heads'
    outputs stand side by side.
    """

    def __init__(self, n_in: int, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.weight = glorot(n_in, heads * width)
        self.own_attention = glorot(heads, width)
        self.neighbour_attention = glorot(heads, width)
        self.bias = nn.Parameter(torch.zeros(heads * width))
        self.dropout = Dropout(dropout)

    def forward(self, h: Matrix, adjacency: SparseMatrix) -> Tensor:
        z = (h @ self.weight).unflatten(1, self.own_attention.shape)  # type: ignore[no-untyped-call]
        z = z.transpose(0, 1).contiguous()  # heads × nodes × width
        alpha = self._attention(z, adjacency)  # heads × entries
        heads = [adjacency.with_values(a) @ z_head for a, z_head in zip(alpha, z, strict=True)]
        return torch.cat(heads, dim=1) + self.bias

    def _attention(self, z: Tensor, adjacency: SparseMatrix) -> Iterable[Tensor]:
        """α after dropout."""
        own = (z * self.own_attention[:, None]).sum(dim=2)
        neighbour = (z * self.neighbour_attention[:, None]).sum(dim=2)
        if adjacency.suits_kernels:
            heads = zip(own, neighbour, strict=True)
            return (self.dropout(_RowSoftmax.apply(adjacency, *head)) for head in heads)  # type: ignore[no-untyped-call]
        alpha: Tensor = self.dropout(_row_softmax(adjacency, own, neighbour))
        return alpha


def _row_softmax(adjacency: SparseMatrix, own: Tensor, neighbour: Tensor) -> Tensor:
    i, j = (ends.long().expand(len(own), -1) for ends in (adjacency.rows, adjacency.columns))
    logits = leaky_relu(own.gather(1, i) + neighbour.gather(1, j), SLOPE)
    # Taking away each row's peak leaves the softmax as it is, and keeps exp finite.
    peaks = torch.full_like(own, -torch.inf).scatter_reduce(1, i, logits.detach(), "amax")
    weights = (logits - peaks.gather(1, i)).exp()
    return weights / torch.zeros_like(own).scatter_add(1, i, weights).gather(1, i)


class _RowSoftmax(torch.autograd.Function):
    """`_row_softmax` for one head, by our kernels."""

    @staticmethod
    def forward(ctx: Any, adjacency: SparseMatrix, own: Tensor, neighbour: Tensor) -> Tensor:
        from graphchorus.kernels.row_softmax import row_softmax

        ctx.inputs = *adjacency.pattern, to_numpy(own), to_numpy(neighbour), SLOPE
        alpha = torch.from_numpy(row_softmax(*ctx.inputs))
        ctx.save_for_backward(alpha)
        return alpha

    @staticmethod
    def backward(ctx: Any, dalpha: Tensor) -> tuple[None, Tensor, Tensor]:
        from graphchorus.kernels.row_softmax import row_softmax_gradients

        arrays = map(to_numpy, (*ctx.saved_tensors, dalpha))
        down, dneighbour = row_softmax_gradients(*ctx.inputs, *arrays)
        return None, torch.from_numpy(down), torch.from_numpy(dneighbour)


class GATModel(nn.Module):
    """A layer of several heads, an ELU, and a layer of one head."""

    def __init__(
        self, n_features: int, n_classes: int, width: int, heads: int, dropout: float
    ) -> None:
        super().__init__()
        self.first = GraphAttention(n_features, width, heads, dropout)
        self.second = GraphAttention(heads * width, n_classes, 1, dropout)
        self.dropout = Dropout(dropout)

    def forward(self, x: Matrix, adjacency: SparseMatrix) -> Tensor:
        h = elu(self.first(self.dropout(x), adjacency))
        logits: Tensor = self.second(self.dropout(h), adjacency)
        return logits
