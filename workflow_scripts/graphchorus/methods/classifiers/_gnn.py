"""What the full-batch graph neural networks share: their inputs and their training."""

from __future__ import annotations

from abc import abstractmethod
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.features import model_input
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.classifiers._inputs import InputSize
from graphchorus.methods.classifiers._neural import NeuralClassifier
from graphchorus.methods.costs import Cost, usual_epochs
from graphchorus.methods.propagation import normalised_adjacency

if TYPE_CHECKING:
    from torch import Tensor, nn

    from graphchorus.nn.neighbourhoods import Table
    from graphchorus.nn.passes import Passes
    from graphchorus.nn.sparse import Matrix
    from graphchorus.nn.targets import Targets

NODE_SIZE = 16
"""A node's states take about as much memory as this many of its edges' ends."""
PART_MB, LEAST_PART = 1000, 1_500_000
"""What a part should take by default; and its least size, below which too many edges are cut."""


class GNN(NeuralClassifier):
    """A model of the features X and of Â = D^-½ (A + I) D^-½, fitted by cross-entropy.

    The epoch with the least validation loss is kept; without validation labels, the last.
    A graph larger than `part_size` passes through the model in overlapping parts.
    """

    uses = frozenset({"features", "labels", "weights"})
    takes_numbers = True
    last_layer: ClassVar[str] = ""
    """The submodule whose outputs are the logits, in training too. By default, the whole model."""

    epochs: int = Field(200, gt=0)
    """The most passes over the training labels."""
    patience: int = Field(100, gt=0)
    """Stop after this many epochs without a better validation loss."""
    learning_rate: float = Field(0.01, gt=0)
    """Adam's step size."""
    part_size: int | None = Field(None, ge=1000)
    """The most to hold at once, as 16 × nodes + 2 × edges. By default, about a gigabyte's worth."""

    @abstractmethod
    def model(self, n_features: int, n_classes: int) -> nn.Module:
        """A fresh module that maps (X, Â) to every node's logits."""

    def inputs(self, graph: Graph, labels: KnownLabels, context: Context) -> Table:
        """X. On a newer graph, `context.learned` holds what the fit put there."""
        features, context.notes["features"] = model_input(graph, self.row_norm)
        return features

    def scores(self, passes: Passes, model: nn.Module, labels: KnownLabels) -> Floats:
        return passes.predictions(model, labels.train)

    def is_decayed(self, parameter: str) -> bool:
        """Whether the penalty applies to the parameter of this name."""
        return True

    def loss(self, model: nn.Module, inputs: tuple[Matrix, Matrix], fitted: Targets) -> Tensor:
        """What a training step descends on: a mean, as the inputs may be one part of the graph."""
        return fitted.loss(model(*inputs))

    def widths(self, n_classes: int) -> tuple[int, int]:
        """For sizing: the values that a node has after the first layer, and in all layers."""
        return 64, 128 + n_classes

    def cost(self, stats: GraphStats) -> Cost:
        inputs, (first, states) = InputSize.of(stats), self.widths(stats.classes)
        size = NODE_SIZE * stats.nodes + 2 * stats.edges
        epoch = 5e-4 + (inputs.entries * (10 + first / 3) + size * (15 + 0.7 * states)) / 1e9
        if size > (most := self._most_at_once(stats.classes)):
            epoch = 2 * epoch + (inputs.entries + 2 * stats.edges) / 5e6
        held_mb = min(size, most) * self._mb_for_each(stats.classes)
        seconds = usual_epochs(self.epochs, self.patience) * epoch
        return inputs.cost(stats, first).plus(held_mb, seconds)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        from graphchorus.nn.batches import batch_targets
        from graphchorus.nn.state import state_arrays
        from graphchorus.nn.training import repeatable, train

        with repeatable(context.rng, context.device):
            passes, model = self._set_up(graph, labels, context)
            held_out = batch_targets(labels.valid, context.device)

            def validate() -> dict[str, float]:
                return held_out.errors(passes.logits(model, labels.valid.nodes))

            context.notes["curves"] = train(
                model,
                lambda: [passes.loss(partial(self.loss, model), labels.train)],
                validate if len(labels.valid) else None,
                epochs=self.epochs,
                patience=self.patience,
                learning_rate=self.learning_rate,
                weight_decay=self.weight_decay_for(graph, labels),
                decayed=[p for name, p in model.named_parameters() if self.is_decayed(name)],
            )
            context.learned.update(state_arrays(model))
            return self.scores(passes, model, labels)

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        from graphchorus.nn.state import restored
        from graphchorus.nn.training import repeatable

        context.learned.update(learned)
        with repeatable(context.rng, context.device):
            passes, model = self._set_up(graph, labels, context)
            return self.scores(passes, restored(model, learned, context.device), labels)

    def _set_up(
        self, graph: Graph, labels: KnownLabels, context: Context
    ) -> tuple[Passes, nn.Module]:
        from graphchorus.nn.targets import start_from_base_rates

        features = self.inputs(graph, labels, context)
        passes = self._passes(graph, features, self._most_at_once(labels.n_classes), context)
        model = self.model(features.shape[1], labels.n_classes).to(context.device)
        start_from_base_rates(model.get_submodule(self.last_layer), labels.train, context.device)
        return passes, model

    def _mb_for_each(self, n_classes: int) -> float:
        """The memory that a unit of size takes in training, as measured."""
        return (self.widths(n_classes)[1] + 20) / 1.4e6

    def _most_at_once(self, n_classes: int) -> int:
        return self.part_size or max(int(PART_MB / self._mb_for_each(n_classes)), LEAST_PART)

    def _passes(self, graph: Graph, features: Table, most: int, context: Context) -> Passes:
        from graphchorus.nn.partition import divide
        from graphchorus.nn.passes import InParts, Whole

        sizes = NODE_SIZE + graph.degrees
        a_hat = normalised_adjacency(graph if "weights" in self.uses else graph.only(graph.edges))
        if sizes.sum() <= most:
            return Whole(features, a_hat, context.device)
        parts = divide(a_hat, sizes, most, context.rng)
        context.notes["parts"] = len(parts)
        return InParts(features, a_hat, parts, context.device)
