"""What the full-batch graph neural networks share: their inputs and their training."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection
from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.arrays import Floats
from graphchorus.methods.base import Classifier, Context

if TYPE_CHECKING:
    from torch import Tensor, nn

    from graphchorus.data.labels import KnownLabels
    from graphchorus.data.network import Network
    from graphchorus.nn.sparse import Matrix
    from graphchorus.nn.targets import Targets


class GNN(Classifier):
    """A model of the features X and of Â = D^-½ (A + I) D^-½, fitted by cross-entropy.

    The epoch with the least validation loss is kept; without validation labels, the last.
    """

    uses = frozenset({"features", "labels", "weights"})
    gpu = True

    epochs: int = Field(200, gt=0)
    """The most passes over the training labels."""
    patience: int = Field(100, gt=0)
    """Stop after this many epochs without a better validation loss."""
    learning_rate: float = Field(0.01, gt=0)
    """Adam's step size."""
    weight_decay: float = Field(5e-4, ge=0)
    """The strength of the L2 penalty."""

    @abstractmethod
    def model(self, n_features: int, n_classes: int) -> nn.Module:
        """A fresh module that maps (X, Â) to every node's logits."""

    def decayed(self, model: nn.Module) -> Collection[Tensor]:
        """The parameters that the penalty applies to."""
        return list(model.parameters())

    def penalty(self, labels: KnownLabels) -> float:
        return self.weight_decay

    def loss(self, model: nn.Module, inputs: tuple[Matrix, Matrix], fitted: Targets) -> Tensor:
        """What a training step descends on."""
        return fitted.loss(model(*inputs))

    def classify(self, network: Network, labels: KnownLabels, context: Context) -> Floats:
        import torch

        from graphchorus.data.features import model_input
        from graphchorus.methods.propagation import normalised_adjacency
        from graphchorus.nn.sparse import to_torch
        from graphchorus.nn.targets import Targets, probabilities
        from graphchorus.nn.training import repeatable, train

        features, context.notes["features"] = model_input(network)
        device = context.device
        with repeatable(context.rng, device):
            inputs = to_torch(features, device), to_torch(normalised_adjacency(network), device)
            model = self.model(features.shape[1], labels.n_classes).to(device)
            fitted, held_out = (Targets(part, device) for part in (labels.train, labels.valid))
            context.notes["curves"] = train(
                model,
                lambda: [self.loss(model, inputs, fitted)],
                (lambda: held_out.errors(model(*inputs))) if len(labels.valid) else None,
                epochs=self.epochs,
                patience=self.patience,
                learning_rate=self.learning_rate,
                weight_decay=self.penalty(labels),
                decayed=self.decayed(model),
            )
            with torch.no_grad():
                return probabilities(model(*inputs), labels.multi_label)
