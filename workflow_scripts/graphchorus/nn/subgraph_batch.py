"""Some subgraphs and what is known of their nodes, as tensors."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.subgraph_unions import disjoint_union
from graphchorus.kernels.subgraphs import Subgraphs
from graphchorus.nn.sparse import Matrix, SparseMatrix, to_torch


class Batch(NamedTuple):
    """Subgraphs side by side, with a row for each node of each."""

    starts: Tensor
    """The first row of each subgraph, and then the number of rows."""
    mean: SparseMatrix
    """D⁻¹ (A + I), which averages each node with its neighbours."""
    inverse_degrees: Tensor
    """The diagonal of D⁻¹, as a column."""
    labels: Tensor
    features: list[Matrix]
    roles: Tensor | None
    """Subgraphs × 2 × dimensions: the global vectors of each pair."""


@dataclass(frozen=True)
class Batcher:
    """Makes batches. Its tables have a row for every node of the whole graph."""

    features: list[sparse.csr_array | Floats]
    roles: Floats | None = None
    device: str = "cpu"
    dtype: torch.dtype = torch.float32

    def __call__(self, subgraphs: Subgraphs, chosen: Ints) -> Batch:
        union = disjoint_union(subgraphs, chosen)
        starts, indptr, rows, columns, mirrors = (
            self._tensor(array)
            for array in (union.starts, union.indptr, union.rows, union.columns, union.mirrors)
        )
        inverse_degrees = indptr.diff().to(self.dtype).reciprocal_()
        shares = inverse_degrees.index_select(0, rows)
        nodes = subgraphs.nodes[union.origins]
        pairs = nodes[union.starts[:-1, None] + np.arange(2)]
        return Batch(
            starts,
            SparseMatrix(shares, rows, columns, indptr, mirrors, columns, indptr),
            inverse_degrees[:, None],
            self._tensor(subgraphs.labels[union.origins]).long(),
            [self._matrix(table[nodes]) for table in self.features],
            None if self.roles is None else self._tensor(self.roles[pairs]).to(self.dtype),
        )

    def _tensor(self, array: Ints | Floats) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def _matrix(self, table: sparse.csr_array | Floats) -> Matrix:
        matrix = to_torch(table, self.device)
        if isinstance(matrix, SparseMatrix):
            return matrix.with_values(matrix.values.to(self.dtype))
        return matrix.to(self.dtype)
