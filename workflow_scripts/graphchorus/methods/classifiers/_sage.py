"""What the GraphSAGE models share: their parameters, and their training in sampled batches."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field, PositiveInt

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.features import batched_input
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.classifiers._inputs import InputSize
from graphchorus.methods.classifiers._neural import NeuralClassifier
from graphchorus.methods.costs import Cost, usual_epochs

if TYPE_CHECKING:
    from torch import Tensor

    from graphchorus.nn.sage import SageModel, Sampler


class SampledGNN(NeuralClassifier):
    """Two layers h′ᵢ = W₁ hᵢ + W₂ pool{hⱼ : j sampled from i's neighbours}, then a dense one.

    A ReLU follows the first, and both rescale their states to unit length.
    The epoch with the least validation loss is kept; without validation labels, the last.
    Validation keeps one sample throughout, so that epochs differ only in their parameters.
    Labels are scarce if there are at most 50 a class, and fewer than the graph has features.
    """

    uses = frozenset({"features", "labels"})
    takes_numbers = True

    samples: tuple[PositiveInt | None, PositiveInt | None] = (25, 10)
    """The most neighbours sampled at the first hop and the second, S₁ and S₂; null takes all."""
    batch_size: int = Field(20, gt=0)
    """Training nodes in each step."""
    width: int = Field(128, gt=0)
    """Hidden units per layer."""
    dropout: float | None = Field(None, ge=0, lt=1)
    """The share of each layer's inputs that is dropped: 0.8 if labels are scarce, or else 0.3."""
    epochs: int = Field(100, gt=0)
    """The most passes over the training labels."""
    patience: int = Field(20, gt=0)
    """Stop after this many epochs without a better validation loss."""
    learning_rate: float = Field(0.002, gt=0)
    """Adam's step size."""

    def importance(self, graph: Graph) -> Floats:
        """Each node's weight when it is averaged with other neighbours."""
        return np.ones(graph.n_nodes)

    def pools_by_maximum(self) -> bool:
        return False

    def dropout_for(self, graph: Graph, labels: KnownLabels) -> float:
        if self.dropout is not None:
            return self.dropout
        n_features = 0 if graph.features is None else graph.features.shape[1]
        scarce = len(labels.train) <= min(50 * labels.n_classes, n_features - 1)
        return 0.8 if scarce else 0.3

    def cost(self, stats: GraphStats) -> Cost:
        inputs, degree = InputSize.of(stats), 2 * stats.edges / max(stats.nodes, 1)
        near, far = (1 + min(most or degree, degree) for most in self.samples)
        entries = self.batch_size * near * far * inputs.entries / max(stats.nodes, 1)
        step = 2e-3 + entries * self.width * 1e-9 + inputs.step_seconds(2 * self.width, entries)
        steps = stats.training_labels / self.batch_size
        seconds = usual_epochs(self.epochs, self.patience) * steps * step + stats.nodes * 5e-5
        return inputs.cost(stats, 2 * self.width).plus(20, seconds)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.cost(stats).too_slow("its time follows labels × nodes, so raise `batch_size`")

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        from graphchorus.nn.batches import batch_targets, shuffled_batches
        from graphchorus.nn.state import state_arrays
        from graphchorus.nn.training import repeatable, train

        rng, device, sampler = context.rng, context.device, self._sampler(graph, context)

        def batch_losses() -> Iterator[Tensor]:
            for batch in shuffled_batches(labels.train, self.batch_size, rng):
                yield batch_targets(batch, device).loss(model(sampler.draw(batch.nodes, rng)))

        with repeatable(rng, device):
            model = self._model(graph, sampler, labels)
            held_out = batch_targets(labels.valid, device)
            valid = sampler.replay(labels.valid.nodes, rng)
            context.notes["curves"] = train(
                model.to(device),
                batch_losses,
                (lambda: held_out.errors(model.logits(valid()))) if len(labels.valid) else None,
                epochs=self.epochs,
                patience=self.patience,
                learning_rate=self.learning_rate,
                weight_decay=self.weight_decay_for(graph, labels),
            )
            context.learned.update(state_arrays(model))
            return _predictions(model, sampler, labels, rng)

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        from graphchorus.nn.state import restored
        from graphchorus.nn.training import repeatable

        sampler = self._sampler(graph, context)
        with repeatable(context.rng, context.device):
            model = restored(self._model(graph, sampler, labels), learned, context.device)
            return _predictions(model, sampler, labels, context.rng)

    def _sampler(self, graph: Graph, context: Context) -> Sampler:
        from graphchorus.nn.sage import Sampler

        features, context.notes["features"] = batched_input(graph, self.row_norm, context.rng)
        pooling = self.importance(graph), self.pools_by_maximum()
        return Sampler(graph.adjacency, features, self.samples, *pooling, context.device)

    def _model(self, graph: Graph, sampler: Sampler, labels: KnownLabels) -> SageModel:
        from graphchorus.nn.sage import SageModel
        from graphchorus.nn.targets import start_from_base_rates

        dropout = self.dropout_for(graph, labels)
        model = SageModel(sampler.features.shape[1], labels.n_classes, self.width, dropout)
        start_from_base_rates(model.dense, labels.train, sampler.device)
        return model


def _predictions(
    model: SageModel, sampler: Sampler, labels: KnownLabels, rng: np.random.Generator
) -> Floats:
    import torch

    from graphchorus.nn.targets import predictions

    everyone = sampler.replay(np.arange(sampler.features.shape[0]), rng)
    with torch.no_grad():
        return predictions(model.logits(everyone()), labels.train)
