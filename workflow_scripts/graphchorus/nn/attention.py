"""Attention without parameters, over the entries of a sparse matrix."""

import warnings
from typing import Any

import torch
from torch import Tensor

from graphchorus.nn.sparse import SparseMatrix


def attend(pattern: SparseMatrix, h: Tensor) -> Tensor:
    """Σⱼ αᵢⱼ Hⱼ, where αᵢ is the softmax of ⟨Hᵢ, Hⱼ⟩ over the entries j of row i of `pattern`.

    The pattern must be symmetric, with sorted rows, none of them empty.
    """
    attended: Tensor = _Attention.apply(pattern, h)  # type: ignore[no-untyped-call]
    return attended


class _Attention(torch.autograd.Function):
    """Left to autograd, this would copy two rows of H for every edge, several times over."""

    @staticmethod
    def forward(ctx: Any, pattern: SparseMatrix, h: Tensor) -> Tensor:
        e = _products(pattern, h, h)
        alpha = e.sub_(_of_row(pattern, e, "max")).exp_()
        alpha /= _of_row(pattern, alpha, "sum")
        y = pattern.with_values(alpha) @ h
        ctx.pattern = pattern
        ctx.save_for_backward(h, alpha, y)
        return y

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[None, Tensor]:
        """∂eᵢⱼ = αᵢⱼ ⟨∂Yᵢ, Hⱼ − Yᵢ⟩, and ∂H = αᵀ ∂Y + (∂e + ∂eᵀ) H."""
        pattern, (h, alpha, y) = ctx.pattern, ctx.saved_tensors
        de = _products(pattern, dy, h).sub_((dy * y).sum(dim=1).index_select(0, pattern.rows))
        de *= alpha
        # In such a pattern, reading the values column after column transposes the matrix.
        dh = pattern.with_values(alpha.index_select(0, pattern.by_column)) @ dy
        dh += pattern.with_values(de + de.index_select(0, pattern.by_column)) @ h
        return None, dh


def _products(pattern: SparseMatrix, a: Tensor, b: Tensor) -> Tensor:
    """⟨aᵢ, bⱼ⟩ for each entry (i, j)."""
    zeros, shape = torch.zeros_like(pattern.values), (len(a), len(b))
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # CSR is "in beta".
        places = torch.sparse_csr_tensor(
            pattern.row_starts, pattern.columns, zeros, shape, check_invariants=False
        )
        products: Tensor = torch.sparse.sampled_addmm(places, a.contiguous(), b.T).values()
    return products


def _of_row(pattern: SparseMatrix, values: Tensor, reduce: str) -> Tensor:
    """For each entry, the `max` or `sum` of the values in its row."""
    reduced = torch.segment_reduce(values, reduce, offsets=pattern.row_starts, unsafe=True)
    return reduced.index_select(0, pattern.rows)
