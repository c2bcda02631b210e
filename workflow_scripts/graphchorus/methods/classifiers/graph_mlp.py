"""Classifying nodes from their features alone, having learned that neighbours are alike."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.features import batched_input
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.classifiers._inputs import InputSize
from graphchorus.methods.classifiers._neural import NeuralClassifier
from graphchorus.methods.costs import Cost, usual_epochs
from graphchorus.methods.propagation import normalised_adjacency

if TYPE_CHECKING:
    from torch import Tensor

    from graphchorus.nn.graph_mlp import GraphMLPModel


class GraphMLP(NeuralClassifier):
    """Graph-MLP (Hu et al., 2021): a perceptron fitted by cross-entropy plus α × a contrast.

    Within a batch, the contrast draws the states of nodes i and j together in proportion to
    (Âʳ)ᵢⱼ, and pushes all others apart. The edges play no part in prediction.

    Our reading: a node with no r-hop neighbour in its batch is left out of the contrast, where
    its term would be infinite. Departures: a batch is half the authors' size, and training nodes
    take half of it at most, so that many labels make several batches.
    """

    uses = frozenset({"features", "labels", "weights"})

    contrast: float = Field(10, ge=0)
    """The weight α of the neighbour-contrastive loss."""
    order: int = Field(2, gt=0)
    """The power r of Â that says how close two nodes are."""
    temperature: float = Field(0.5, ge=0.05)
    """The τ that divides cosine similarities."""
    batch_size: int = Field(1000, ge=2)
    """Nodes in each step, labelled or not. Time and memory grow with its square."""
    width: int = Field(256, gt=0)
    """Hidden units per layer."""
    dropout: float = Field(0.6, ge=0, lt=1)
    """The share of the first layer's outputs that is dropped in training."""
    epochs: int = Field(400, gt=0)
    """The most passes over the training labels."""
    patience: int = Field(100, gt=0)
    """Stop after this many epochs without a better validation accuracy."""
    learning_rate: float = Field(0.001, gt=0)
    """Adam's step size."""

    def cost(self, stats: GraphStats) -> Cost:
        inputs, batch = InputSize.of(stats), min(self.batch_size, stats.nodes)
        entries = batch * inputs.entries / max(stats.nodes, 1)
        step = 2e-3 + batch * (batch + 2 * self.width) * self.width * 8e-11
        step += inputs.step_seconds(self.width, entries) + stats.nodes * 3e-8
        steps = ceil(stats.training_labels / (self.batch_size // 2))
        seconds = usual_epochs(self.epochs, self.patience) * steps * step + stats.nodes * 1e-5
        return inputs.cost(stats, self.width).plus(20 + batch**2 / 40_000, seconds)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.cost(stats).too_slow("its time follows labels × nodes, so raise `batch_size`")

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        from graphchorus.nn.batches import batch_targets, shuffled_batches
        from graphchorus.nn.graph_mlp import fill_batch, neighbour_contrast, power_among
        from graphchorus.nn.sparse import batch_to_torch
        from graphchorus.nn.state import state_arrays
        from graphchorus.nn.training import repeatable, train

        features, context.notes["features"] = batched_input(graph, self.row_norm, context.rng)
        adjacency, rng, device = normalised_adjacency(graph), context.rng, context.device

        def batch_losses() -> Iterator[Tensor]:
            for labelled in shuffled_batches(labels.train, self.batch_size // 2, rng):
                nodes = fill_batch(labelled.nodes, self.batch_size, graph.n_nodes, rng)
                z = model.embed(batch_to_torch(features[nodes], device))
                closeness = power_among(adjacency, nodes, self.order)
                contrast = neighbour_contrast(z, closeness, self.temperature)
                fit = batch_targets(labelled, device).loss(model.dense(z))
                yield fit + self.contrast * contrast

        def validate() -> dict[str, float]:
            logits = model.logits(features, labels.valid.nodes)
            errors = batch_targets(labels.valid, device).errors(logits)
            # The error rate decides, as for the authors: it still falls long after the loss turns.
            return {"valid_error": errors["valid_error"]} | errors

        with repeatable(rng, device):
            model = self._model(features.shape[1], labels, device)
            context.notes["curves"] = train(
                model.to(device),
                batch_losses,
                validate if len(labels.valid) else None,
                epochs=self.epochs,
                patience=self.patience,
                learning_rate=self.learning_rate,
                weight_decay=self.weight_decay_for(graph, labels),
            )
            context.learned.update(state_arrays(model))
            return model.predictions(features, labels.train)

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        from graphchorus.nn.state import restored
        from graphchorus.nn.training import repeatable

        features, _ = batched_input(graph, self.row_norm, context.rng)
        with repeatable(context.rng, device := context.device):
            model = restored(self._model(features.shape[1], labels, device), learned, device)
            return model.predictions(features, labels.train)

    def _model(self, n_features: int, labels: KnownLabels, device: str) -> GraphMLPModel:
        from graphchorus.nn.graph_mlp import GraphMLPModel
        from graphchorus.nn.targets import start_from_base_rates

        model = GraphMLPModel(n_features, labels.n_classes, self.width, self.dropout)
        start_from_base_rates(model.dense, labels.train, device)
        return model
