"""The graph random neural network of Feng et al. (2020)."""

import torch
from torch import Tensor, nn

from graphchorus.nn.layers import Dense, Dropout, glorot
from graphchorus.nn.sparse import Matrix, SparseMatrix


class GRANDModel(nn.Module):
    """A two-layer perceptron on Ā M X, where Ā is the mean of Â⁰ to Âᴷ and M drops whole nodes.

    It is computed as Ā M (X W): X W is narrow, and all augmentations share it.
    """

    def __init__(
        self, n_features: int, n_classes: int, width: int, steps: int, rates: tuple[float, ...]
    ) -> None:
        super().__init__()
        self.first, self.second = glorot(n_features, width), Dense(width, n_classes)
        self.first_bias = nn.Parameter(torch.zeros(width))
        self.drop_nodes, self.drop_inputs, self.drop_hidden = map(Dropout, rates)
        self.steps = steps

    def forward(self, x: Matrix, adjacency: SparseMatrix) -> Tensor:
        return self.augmented(x, adjacency, 1)[0]

    def augmented(self, x: Matrix, adjacency: SparseMatrix, samples: int) -> list[Tensor]:
        """Every node's logits under each of `samples` random augmentations."""
        projected = self.drop_inputs(x) @ self.first
        logits = []
        for _ in range(samples):
            kept = projected * self.drop_nodes(projected.new_ones(len(projected), 1))
            h = (mean_of_powers(adjacency, kept, self.steps) + self.first_bias).relu()
            logits.append(self.second(self.drop_hidden(h)))
        return logits


def mean_of_powers(adjacency: SparseMatrix, h: Tensor, steps: int) -> Tensor:
    """(H + Â H + … + Âᴷ H) / (K + 1), by Horner's rule."""
    total = h
    for _ in range(steps):
        total = (adjacency @ total).add_(h)
    return total / (steps + 1)


def inconsistency(logits: list[Tensor], temperature: float, multi_label: bool) -> Tensor:
    """The mean squared distance of each augmentation's probabilities from their sharpened mean."""
    # Samples × classes × nodes: torch's softmax is slow along a short last axis.
    z = torch.stack([each.T for each in logits])
    p = z.sigmoid() if multi_label else z.softmax(dim=1)
    mean = p.detach().mean(dim=0)
    if multi_label:
        target = (mean.logit() / temperature).sigmoid()
    else:
        target = (mean.log() / temperature).softmax(dim=0)
    return (p - target).square().sum(dim=1).mean()
