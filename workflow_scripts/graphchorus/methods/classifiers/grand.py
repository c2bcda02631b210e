"""Classifying nodes so that random changes to the graph's features do not change the answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.graph.stats import GraphStats
from graphchorus.methods.classifiers._gnn import GNN
from graphchorus.methods.costs import Cost

if TYPE_CHECKING:
    from torch import Tensor, nn

    from graphchorus.nn.sparse import Matrix
    from graphchorus.nn.targets import Targets


class GRAND(GNN):
    """GRAND (Feng et al., 2020): a perceptron on Ā M X, whose loss adds λ × its inconsistency.

    Ā is the mean of Â⁰ to Âᴷ, and M drops whole nodes at random. Each step draws S such masks, and
    pulls every node's S predictions, labelled or not, towards their sharpened mean.

    Departures: the paper has settings for each dataset, where we take Cora's, with 2 augmentations
    for its 4, and our own `row_norm` and `weight_decay`. Input dropout comes before the
    propagation, so that X stays sparse, and the augmentations share it.
    """

    last_layer = "second"
    takes_numbers = False

    width: int = Field(32, gt=0)
    """Hidden units."""
    steps: int = Field(8, gt=0)
    """The highest power of Â, the paper's K."""
    samples: int = Field(2, gt=0)
    """Augmentations in each step, the paper's S."""
    consistency: float = Field(1, ge=0)
    """The weight λ of the inconsistency."""
    temperature: float = Field(0.5, gt=0, le=1)
    """The T that sharpens the mean prediction: each probability is raised to 1 / T."""
    node_dropout: float = Field(0.5, ge=0, lt=1)
    """The share of nodes whose features an augmentation drops, the paper's δ."""
    input_dropout: float = Field(0.5, ge=0, lt=1)
    """The share of the features' entries that is dropped in training."""
    dropout: float = Field(0.5, ge=0, lt=1)
    """The share of the hidden units that is dropped in training."""
    epochs: int = Field(1000, gt=0)
    """The most passes over the training labels."""

    def model(self, n_features: int, n_classes: int) -> nn.Module:
        from graphchorus.nn.grand import GRANDModel

        rates = self.node_dropout, self.input_dropout, self.dropout
        return GRANDModel(n_features, n_classes, self.width, self.steps, rates)

    def widths(self, n_classes: int) -> tuple[int, int]:
        return self.width, self.samples * ((self.steps + 2) * self.width // 4 + 4 * n_classes)

    def cost(self, stats: GraphStats) -> Cost:
        # It goes on improving twice as long as a network without the consistency term.
        return GNN.cost(self.model_copy(update={"patience": 2 * self.patience}), stats)

    def loss(self, model: nn.Module, inputs: tuple[Matrix, Matrix], fitted: Targets) -> Tensor:
        from graphchorus.nn.grand import GRANDModel, inconsistency
        from graphchorus.nn.sparse import SparseMatrix

        x, adjacency = inputs
        assert isinstance(model, GRANDModel)
        assert isinstance(adjacency, SparseMatrix)
        logits = model.augmented(x, adjacency, self.samples)
        fit = sum(map(fitted.loss, logits)) / self.samples
        return fit + self.consistency * inconsistency(logits, self.temperature, fitted.multi_label)
