"""Classifying nodes with many graph convolutions that each return to the first layer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.classifiers._gnn import GNN
from graphchorus.methods.classifiers._neural import penalty
from graphchorus.methods.costs import Cost

if TYPE_CHECKING:
    from torch import Tensor, nn

    from graphchorus.nn.sparse import Matrix
    from graphchorus.nn.targets import Targets


class GCNII(GNN):
    """GCNII (Chen et al., 2020): H ← ReLU(((1 − α) Â H + α H₀)((1 − βₗ) I + βₗ Wₗ)), many times.

    H₀ = ReLU(X W), βₗ = log(λ / l + 1) in layer l, and a dense layer gives the logits.

    Departure: the paper has settings for each dataset, with 16 to 64 layers. Ours are those for
    Cora, with the fewest of these layers, but for `row_norm` and the penalties.
    """

    layers: int = Field(16, gt=0)
    """Graph convolutions."""
    width: int = Field(64, gt=0)
    """Hidden units per layer."""
    teleport: float = Field(0.1, ge=0, lt=1)
    """The weight α that H₀ gets in each layer."""
    strength: float = Field(0.5, ge=0)
    """The paper's λ: the greater, the further a layer may stray from the identity."""
    dropout: float = Field(0.6, ge=0, lt=1)
    """The share of each layer's inputs that is dropped in training."""
    epochs: int = Field(1000, gt=0)
    """The most passes over the training labels."""
    convolution_decay: float | None = Field(None, ge=0)
    """The convolutions' own L2 penalty. By default 0.01, which shrinks as `weight_decay` does."""

    def model(self, n_features: int, n_classes: int) -> nn.Module:
        from graphchorus.nn.gcnii import GCNIIModel

        sizes = n_features, self.width, n_classes
        return GCNIIModel(sizes, self.layers, self.teleport, self.strength, self.dropout)

    def widths(self, n_classes: int) -> tuple[int, int]:
        return self.width, 5 * self.layers * self.width // 4

    def cost(self, stats: GraphStats) -> Cost:
        # It goes on improving three times as long as a shallow network.
        return GNN.cost(self.model_copy(update={"patience": 3 * self.patience}), stats)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        decay = {"convolution_decay": penalty(self.convolution_decay, 0.01, graph, labels)}
        return GNN.classify(self.model_copy(update=decay), graph, labels, context)

    def is_decayed(self, parameter: str) -> bool:
        return parameter != "convolutions"

    def loss(self, model: nn.Module, inputs: tuple[Matrix, Matrix], fitted: Targets) -> Tensor:
        assert self.convolution_decay is not None
        squares = model.get_parameter("convolutions").square().sum()
        return super().loss(model, inputs, fitted) + self.convolution_decay / 2 * squares
