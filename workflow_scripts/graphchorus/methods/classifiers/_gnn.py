"""What the full-batch graph neural networks share: their inputs and their training."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from graphchorus.arrays import Floats
from graphchorus.methods.base import Classifier, Context

if TYPE_CHECKING:
    from torch import Tensor, nn

    from graphchorus.data.labels import KnownLabels
    from graphchorus.data.network import Network
    from graphchorus.nn.neighbourhoods import Table
    from graphchorus.nn.passes import InParts, Whole
    from graphchorus.nn.sparse import Matrix
    from graphchorus.nn.targets import Targets

NODE_SIZE = 16
"""A node's states take about as much memory as this many of its edges' ends."""


class GNN(Classifier):
    """A model of the features X and of Â = D^-½ (A + I) D^-½, fitted by cross-entropy.

    The epoch with the least validation loss is kept; without validation labels, the last.
    A graph larger than `part_size` passes through the model in overlapping parts.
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
    part_size: int = Field(3_000_000, ge=1000)
    """The most of a graph that the model holds at once: 16 × its nodes + 2 × its edges."""

    @abstractmethod
    def model(self, n_features: int, n_classes: int) -> nn.Module:
        """A fresh module that maps (X, Â) to every node's logits."""

    def decayed(self, model: nn.Module) -> Collection[Tensor]:
        """The parameters that the penalty applies to."""
        return list(model.parameters())

    def penalty(self, labels: KnownLabels) -> float:
        return self.weight_decay

    def loss(self, model: nn.Module, inputs: tuple[Matrix, Matrix], fitted: Targets) -> Tensor:
        """What a training step descends on: a mean, as the inputs may be one part of the graph."""
        return fitted.loss(model(*inputs))

    def classify(self, network: Network, labels: KnownLabels, context: Context) -> Floats:
        import torch

        from graphchorus.data.features import model_input
        from graphchorus.nn.batches import batch_targets
        from graphchorus.nn.targets import probabilities
        from graphchorus.nn.training import repeatable, train

        features, context.notes["features"] = model_input(network)
        with repeatable(context.rng, context.device):
            graph = self._passes(network, features, context)
            model = self.model(features.shape[1], labels.n_classes).to(context.device)
            held_out = batch_targets(labels.valid, context.device)

            def validate() -> dict[str, float]:
                return held_out.errors(graph.logits(model, labels.valid.nodes))

            context.notes["curves"] = train(
                model,
                lambda: [graph.loss(partial(self.loss, model), labels.train)],
                validate if len(labels.valid) else None,
                epochs=self.epochs,
                patience=self.patience,
                learning_rate=self.learning_rate,
                weight_decay=self.penalty(labels),
                decayed=self.decayed(model),
            )
            with torch.no_grad():
                logits = graph.logits(model, np.arange(network.n_nodes))
                return probabilities(logits, labels.multi_label)

    def _passes(self, network: Network, features: Table, context: Context) -> Whole | InParts:
        from graphchorus.methods.propagation import normalised_adjacency
        from graphchorus.nn.partition import divide
        from graphchorus.nn.passes import InParts, Whole

        sizes = NODE_SIZE + network.degrees
        a_hat = normalised_adjacency(
            network if "weights" in self.uses else network.only(network.edges)
        )
        if sizes.sum() <= self.part_size:
            return Whole(features, a_hat, context.device)
        parts = divide(a_hat, sizes, self.part_size, context.rng)
        context.notes["parts"] = len(parts)
        return InParts(features, a_hat, parts, context.device)
