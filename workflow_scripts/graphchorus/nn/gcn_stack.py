"""The network and the loss with which Chang and Wang (2022) stack embeddings."""

from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from graphchorus.nn.layers import glorot
from graphchorus.nn.sparse import SparseMatrix


class StackModel(nn.Module):
    """Z = tanh(Â · ReLU(Â X W₀) · W₁) for one graph, whose Â X is computed once."""

    def __init__(self, x: Tensor, adjacency: SparseMatrix, width: int, dimensions: int) -> None:
        super().__init__()
        self.adjacency, self.smoothed = adjacency, adjacency @ x
        self.first = glorot(x.shape[1], width)
        self.second = glorot(width, dimensions)

    def forward(self) -> Tensor:
        return (self.adjacency @ ((self.smoothed @ self.first).relu() @ self.second)).tanh()


def edge_loss(z: Tensor, edges: Tensor, noise: Tensor) -> Tensor:
    """The mean over `edges` (i, j) of −log σ(zᵢ·zⱼ) − (1/K) Σₖ log σ(−zᵢ·zₙₖ).

    `noise` holds the K nodes nₖ of each edge.
    """
    own = z.index_select(0, edges[:, 0])
    linked = (own * z.index_select(0, edges[:, 1])).sum(dim=1)
    unlinked = (own[:, None] * z.index_select(0, noise.ravel()).view(*noise.shape, -1)).sum(dim=2)
    return -logsigmoid(linked).mean() - logsigmoid(-unlinked).mean()
