"""The autoencoder of node rows that SDNE and DNGR share, and what each asks of it."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn

from graphchorus.common.arrays import Ints
from graphchorus.nn.layers import glorot
from graphchorus.nn.sparse import Matrix, SparseMatrix


class Autoencoder(nn.Module):
    """y = tanh(tanh(x W₁ + b₁) W₂ + b₂) for a row x over all nodes, and its mirror image."""

    def __init__(self, n_nodes: int, width: int, dimensions: int) -> None:
        super().__init__()
        self.weight, self.bias = glorot(n_nodes, width), nn.Parameter(torch.zeros(width))
        self.narrow = nn.Linear(width, dimensions)
        self.decode = nn.Sequential(
            nn.Linear(dimensions, width), nn.Tanh(), nn.Linear(width, n_nodes)
        )

    def encode(self, x: Matrix) -> Tensor:
        return torch.tanh(self.narrow((x @ self.weight + self.bias).tanh()))


def proximity_losses(
    model: Autoencoder, adjacency: sparse.csr_array, batch: Ints, beta: float, device: str
) -> tuple[Tensor, Tensor]:
    """SDNE's Σⱼ aᵢⱼ ‖yᵢ − yⱼ‖² and ‖(x̂ᵢ − aᵢ) ⊙ bᵢ‖², as means over the nodes i of `batch`.

    `adjacency` holds ones, and bᵢⱼ is `beta` on an edge and 1 elsewhere.
    """
    arcs = adjacency[batch].tocoo()
    neighbours, slots = np.unique(arcs.col, return_inverse=True)
    y = model.encode(SparseMatrix.from_scipy(adjacency[np.append(batch, neighbours)], device))
    i, j, j_in_y = (
        torch.tensor(index, dtype=torch.int64, device=device)
        for index in (arcs.row, arcs.col, len(batch) + slots)
    )
    first = (y.index_select(0, i) - y.index_select(0, j_in_y)).square().sum()
    # Charge every entry as a zero and then correct the edges, which keeps the targets sparse.
    rebuilt = model.decode(y[: len(batch)])
    on_edges = rebuilt[i, j]
    second = rebuilt.square().sum() + ((beta * (on_edges - 1)).square() - on_edges.square()).sum()
    return first / len(batch), second / len(batch)
