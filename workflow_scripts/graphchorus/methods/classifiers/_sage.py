"""What the GraphSAGE models share: their parameters, and their training in sampled batches."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field, PositiveInt

from graphchorus.common.arrays import Floats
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

    from graphchorus.nn.sage import Batch


class SampledGNN(NeuralClassifier):
    """Two layers h′ᵢ = W₁ hᵢ + W₂ pool{hⱼ : j sampled from i's neighbours}, then a dense one.

    A ReLU follows the first, and both rescale their states to unit length.
    The epoch with the least validation loss is kept; without validation labels, the last.
    Validation keeps one sample throughout, so that epochs differ only in their parameters.
    Labels are scarce if there are at most 50 a class, and fewer than the graph has features.
    """

    uses = frozenset({"features", "labels"})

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
        import torch

        from graphchorus.nn.batches import batch_targets, shuffled_batches
        from graphchorus.nn.sage import SageModel, Sampler
        from graphchorus.nn.targets import probabilities, start_from_base_rates
        from graphchorus.nn.training import repeatable, train

        features, context.notes["features"] = batched_input(graph, self.row_norm, context.rng)
        rng, device = context.rng, context.device
        dropout = self.dropout_for(graph, labels)
        pooling = self.importance(graph), self.pools_by_maximum()
        sampler = Sampler(graph.adjacency, features, self.samples, *pooling, device)

        def batch_losses() -> Iterator[Tensor]:
            for batch in shuffled_batches(labels.train, self.batch_size, rng):
                yield batch_targets(batch, device).loss(model(sampler.draw(batch.nodes, rng)))

        def logits(batches: Callable[[], Iterable[Batch]]) -> Tensor:
            return torch.cat([model(batch) for batch in batches()])

        with repeatable(rng, device):
            model = SageModel(features.shape[1], labels.n_classes, self.width, dropout)
            start_from_base_rates(model.dense, labels.train, device)
            held_out = batch_targets(labels.valid, device)
            valid = sampler.replay(labels.valid.nodes, rng)
            context.notes["curves"] = train(
                model.to(device),
                batch_losses,
                (lambda: held_out.errors(logits(valid))) if len(labels.valid) else None,
                epochs=self.epochs,
                patience=self.patience,
                learning_rate=self.learning_rate,
                weight_decay=self.weight_decay_for(graph, labels),
            )
            with torch.no_grad():
                everyone = sampler.replay(np.arange(graph.n_nodes), rng)
                return probabilities(logits(everyone), labels.multi_label)
