"""DNGR's input (Cao et al., 2016): the PPMI of random surfing, a few rows at a time."""

from collections.abc import Callable

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from graphchorus.common.arrays import Ints
from graphchorus.common.progress import progress
from graphchorus.nn.batches import chunks
from graphchorus.nn.sparse import SparseMatrix


class SurfingPPMI:
    """max(0, log(Rᵢⱼ ΣR / (ΣRᵢ. ΣR.ⱼ))), where Rᵢ = p₁ + … + p_K and pₖ = α pₖ₋₁ T + (1 − α) p₀.

    p₀ is all on node i, and T holds the chances of a step. Isolated nodes take no part.
    """

    def __init__(self, adjacency: sparse.csr_array, steps: int, alpha: float, device: str) -> None:
        strengths = adjacency.sum(axis=0)
        onward = adjacency @ sparse.diags_array(alpha / np.where(strengths > 0, strengths, 1))
        self.onward = SparseMatrix.from_scipy(onward.tocsr(), device)
        self.steps, self.alpha = steps, alpha
        linked = torch.tensor(strengths > 0, dtype=torch.float32, device=device)
        # Every row of R has the same sum, so the denominator is a column's mean.
        self.usual = self._visits(linked[:, None] / linked.sum()).where(linked[:, None] > 0, 1)

    def rows(self, nodes: Ints) -> sparse.csr_array:
        starts = self.usual.new_zeros(len(self.usual), len(nodes))
        starts[nodes.tolist(), range(len(nodes))] = 1
        ratios = self._visits(starts).div_(self.usual).cpu().numpy()
        columns, rows = np.divmod(above := np.flatnonzero(ratios > 1), len(nodes))
        places = rows.astype(np.int32), columns.astype(np.int32)
        return sparse.csr_array((np.log(ratios.ravel()[above]), places), ratios.shape[::-1])

    def reader(self, batch_size: int, most_kept: int) -> Callable[[Ints], sparse.csr_array]:
        """`rows` for reading each many times: from the whole matrix, if a sample says it fits."""
        nodes = np.arange(len(self.usual))
        sample = nodes[:: -(-len(nodes) // batch_size)]
        if self.rows(sample).nnz * len(nodes) > most_kept * len(sample):
            return self.rows
        parts = map(self.rows, progress(chunks(nodes, batch_size), "batches of nodes surfed"))
        whole = sparse.vstack([*parts], "csr")
        return lambda batch: whole[batch]

    def _visits(self, starts: Tensor) -> Tensor:
        """p₁ + … + p_K for each column p₀ of `starts`."""
        p, visits = starts, torch.zeros_like(starts)
        for _ in range(self.steps):
            p = (self.onward @ p).add_(starts, alpha=1 - self.alpha)
            visits += p
        return visits
