"""A sparse matrix that multiplies dense ones quickly, forwards and backwards."""

from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor
from torch.nn.functional import embedding, embedding_bag, pad

from graphchorus.common.arrays import Floats, Ints
from graphchorus.graph.features import MANY_COLUMNS

LEAST_FOR_KERNELS = 200_000
"""The entries from which our kernels save a CPU more time than importing numba takes."""
WIDEST_FOR_KERNELS = 16
"""A dense matrix with more columns is multiplied as quickly by torch."""


@dataclass(frozen=True, eq=False)
class SparseMatrix:
    """A CSR matrix that knows its transpose, which torch would sort anew in each backward pass.

    Entry k is `values[k]` at (`rows[k]`, `columns[k]`).
    """

    values: Tensor
    rows: Tensor
    columns: Tensor
    row_starts: Tensor
    by_column: Tensor
    """The entries' numbers, column after column."""
    rows_by_column: Tensor
    column_starts: Tensor
    used: Tensor | None = None
    """If set, column k stands for column `used[k]` of a wider matrix, whose others are empty."""

    @classmethod
    def from_scipy(cls, matrix: sparse.csr_array, device: str = "cpu") -> Self:
        def indices(array: Ints) -> Tensor:
            return torch.tensor(array, dtype=torch.int32, device=device)

        entries = np.arange(matrix.nnz)
        transpose = sparse.csr_array((entries, matrix.indices, matrix.indptr), matrix.shape).tocsc()
        return cls(
            values=torch.tensor(matrix.data, dtype=torch.float32, device=device),
            rows=indices(matrix.tocoo().row),
            columns=indices(matrix.indices),
            row_starts=indices(matrix.indptr),
            by_column=indices(transpose.data),
            rows_by_column=indices(transpose.indices),
            column_starts=indices(transpose.indptr),
        )

    def with_values(self, values: Tensor) -> Self:
        """Other values in the same places. Gradients reach them."""
        return replace(self, values=values)

    @property
    def suits_kernels(self) -> bool:
        values = self.values
        return values.is_cpu and values.dtype == torch.float32 and len(values) >= LEAST_FOR_KERNELS

    @property
    def pattern(self) -> tuple[Ints, Ints]:
        """The row starts and the columns, as kernels take them."""
        starts, columns = (to_numpy(each.int()) for each in (self.row_starts, self.columns))
        return starts.view(np.uint32), columns.view(np.uint32)

    def __matmul__(self, dense: Tensor) -> Tensor:
        if self.used is not None:
            dense = embedding(self.used, dense, sparse=True)
        narrow = self.suits_kernels and dense.shape[1] <= WIDEST_FOR_KERNELS
        function = _NarrowProduct if narrow else _Product
        product: Tensor = function.apply(self, self.values, dense)  # type: ignore[no-untyped-call]
        return product


Matrix: TypeAlias = SparseMatrix | Tensor


def to_torch(matrix: sparse.csr_array | Floats, device: str = "cpu") -> Matrix:
    """The same matrix in float32, sparse if it was."""
    if isinstance(matrix, np.ndarray):
        return torch.tensor(matrix, dtype=torch.float32, device=device)
    return SparseMatrix.from_scipy(matrix, device)


def batch_to_torch(rows: sparse.csr_array | Floats, device: str) -> Matrix:
    """A few rows of a model's input. If it is very wide, its weights get a sparse gradient."""
    if isinstance(rows, np.ndarray) or rows.shape[1] <= MANY_COLUMNS or not rows.nnz:
        return to_torch(rows, device)
    used, columns = np.unique(rows.indices, return_inverse=True)
    narrow = sparse.csr_array((rows.data, columns, rows.indptr), (rows.shape[0], len(used)))
    numbers = torch.tensor(used, dtype=torch.int64, device=device)
    return replace(SparseMatrix.from_scipy(narrow, device), used=numbers)


class _Product(torch.autograd.Function):
    """Y = S H, so that ∂H = Sᵀ ∂Y and ∂Sᵢⱼ = ∂Yᵢ · Hⱼ."""

    @staticmethod
    def forward(ctx: Any, s: SparseMatrix, values: Tensor, h: Tensor) -> Tensor:
        ctx.s = s
        ctx.save_for_backward(values, h if values.requires_grad else None)
        return _multiply(s.row_starts, s.columns, values, h)

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[None, Tensor | None, Tensor | None]:
        s, (values, h) = ctx.s, ctx.saved_tensors
        dvalues = dh = None
        if ctx.needs_input_grad[1]:
            dvalues = (dy.index_select(0, s.rows) * h.index_select(0, s.columns)).sum(dim=1)
        if ctx.needs_input_grad[2]:
            transposed = values.index_select(0, s.by_column)
            dh = _multiply(s.column_starts, s.rows_by_column, transposed, dy)
        return None, dvalues, dh


class _NarrowProduct(torch.autograd.Function):
    """`_Product` by our kernels, which neither transpose S nor copy rows for each entry."""

    @staticmethod
    def forward(ctx: Any, s: SparseMatrix, values: Tensor, h: Tensor) -> Tensor:
        from graphchorus.kernels.sparse_products import multiply

        ctx.s = s
        ctx.save_for_backward(values, h if values.requires_grad else None)
        table = _padded(h)
        y = torch.zeros(len(s.row_starts) - 1, table.shape[1])
        multiply(*s.pattern, to_numpy(values), table, y.numpy())
        return y[:, : h.shape[1]].contiguous()

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[None, Tensor | None, Tensor | None]:
        from graphchorus.kernels.sparse_products import inner_products, multiply_transposed

        s: SparseMatrix = ctx.s
        (values, h), table = ctx.saved_tensors, _padded(dy)
        dvalues = dh = None
        if ctx.needs_input_grad[1]:
            dvalues = torch.zeros(len(values))
            inner_products(*s.pattern, table, _padded(h), dvalues.numpy())
        if ctx.needs_input_grad[2]:
            dh = torch.zeros(len(s.column_starts) - 1, table.shape[1])
            multiply_transposed(*s.pattern, to_numpy(values), table, dh.numpy())
            dh = dh[:, : dy.shape[1]]
        return None, dvalues, dh


def to_numpy(tensor: Tensor) -> NDArray[Any]:
    """A CPU tensor's values, as kernels take them."""
    return tensor.detach().contiguous().numpy()


def _padded(dense: Tensor) -> Floats:
    from graphchorus.kernels.sparse_products import LANES

    return to_numpy(pad(dense.detach(), (0, -dense.shape[1] % LANES)))


def _multiply(starts: Tensor, columns: Tensor, values: Tensor, dense: Tensor) -> Tensor:
    # A bag of embeddings is a CSR product, up to three times as fast as that of torch.sparse.
    # Detached, contiguous arguments take its fast path.
    return embedding_bag(
        columns,
        dense.detach().contiguous(),
        starts,
        mode="sum",
        per_sample_weights=values.detach().contiguous(),
        include_last_offset=True,
    )
