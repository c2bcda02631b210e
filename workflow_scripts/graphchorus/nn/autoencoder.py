"""The autoencoder of node rows that SDNE and DNGR share, and what each asks of it."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn

from graphchorus.common.arrays import Floats, Ints, distinct
from graphchorus.nn.layers import glorot
from graphchorus.nn.sparse import Matrix, SparseMatrix


class Autoencoder(nn.Module):
    """y = tanh(tanh(x W₁ + b₁) W₂ + b₂) for a row x over all nodes, and its mirror image.

    `columns` is how many are drawn to stand for all of them in a row's error.
    """

    def __init__(self, n_nodes: int, width: int, dimensions: int, columns: int) -> None:
        super().__init__()
        self.columns = columns
        self.weight, self.bias = glorot(n_nodes, width), nn.Parameter(torch.zeros(width))
        self.narrow = nn.Linear(width, dimensions)
        self.widen, self.output = nn.Linear(dimensions, width), nn.Linear(width, n_nodes)

    def encode(self, x: Matrix) -> Tensor:
        return torch.tanh(self.narrow((x @ self.weight + self.bias).tanh()))

    def squared_error(self, y: Tensor, x: sparse.csr_array, beta: float = 1) -> Tensor:
        """An unbiased estimate of Σᵢ ‖(x̂ᵢ − xᵢ) ⊙ bᵢ‖², where x̂ᵢ decodes yᵢ.

        bᵢⱼ is `beta` where x has an entry, and 1 elsewhere. If that makes entries count for more,
        their columns are never left to chance.
        """

        def tensor(array: Ints | Floats) -> Tensor:
            return torch.as_tensor(array, device=y.device)

        layer, hidden, count = self.output, self.widen(y).tanh(), x.shape[1]
        certain = distinct(x.indices if beta != 1 else x.indices[:0])
        if count <= len(certain) + self.columns:
            rebuilt, shares = layer(hidden), hidden.new_ones(count)
        else:
            others = np.delete(np.arange(count), certain)
            drawn = others[torch.randperm(len(others))[: self.columns].numpy()]
            x = x[:, columns := np.append(certain, drawn)]
            weights, biases = (p.index_select(0, tensor(columns)) for p in layer.parameters())
            rebuilt = torch.addmm(biases, hidden, weights.T)
            shares = hidden.new_ones(len(columns))
            shares[len(certain) :] = len(others) / len(drawn)
        # Charge every entry as a zero and then correct the others, which keeps the targets sparse.
        entries, as_zeros = x.tocoo(), rebuilt.square().sum(dim=0)
        i, j = (tensor(index).long() for index in entries.coords)
        own = rebuilt.flatten().index_select(0, i * x.shape[1] + j)
        corrections = (beta * (own - tensor(entries.data).float())).square() - own.square()
        total: Tensor = as_zeros.index_add(0, j, corrections) @ shares
        return total


def proximity_losses(
    model: Autoencoder, adjacency: sparse.csr_array, batch: Ints, beta: float, device: str
) -> tuple[Tensor, Tensor]:
    """SDNE's Σⱼ aᵢⱼ ‖yᵢ − yⱼ‖² and ‖(x̂ᵢ − aᵢ) ⊙ bᵢ‖², as means over the nodes i of `batch`.

    `adjacency` holds ones, and bᵢⱼ is `beta` on an edge and 1 elsewhere.
    """
    rows = adjacency[batch]
    arcs = rows.tocoo()
    neighbours, slots = np.unique(arcs.col, return_inverse=True)
    y = model.encode(SparseMatrix.from_scipy(adjacency[np.append(batch, neighbours)], device))
    i, j = (
        torch.tensor(index, dtype=torch.int64, device=device)
        for index in (arcs.row, len(batch) + slots)
    )
    first = (y.index_select(0, i) - y.index_select(0, j)).square().sum()
    return first / len(batch), model.squared_error(y[: len(batch)], rows, beta) / len(batch)
