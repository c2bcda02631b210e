"""A torch-geometric model as a classifier of nodes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.adapters._pyg import PygSettings, input_basis, inputs_of
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.classifiers._neural import penalty
from graphchorus.methods.costs import Cost, usual_epochs

if TYPE_CHECKING:
    from torch import nn

    from graphchorus.nn.pyg import Inputs


class PygClassifier(PygSettings, Classifier):
    """Fitted on the whole graph by cross-entropy. The epoch that validates best is kept."""

    uses = frozenset({"features", "labels", "weights"})
    gpu = True
    takes_numbers = True

    patience: int = Field(50, gt=0)
    weight_decay: float | None = Field(None, ge=0)

    def cost(self, stats: GraphStats) -> Cost:
        return self.network_cost(stats, usual_epochs(self.epochs, self.patience))

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        from graphchorus.nn.state import state_arrays
        from graphchorus.nn.targets import Targets
        from graphchorus.nn.training import repeatable, train

        device, basis = context.device, input_basis(graph, context.rng)
        with repeatable(context.rng, device):
            inputs = inputs_of(graph, basis, device)
            model = self._model(graph, inputs, labels, device)
            fitted, held_out = Targets(labels.train, device), Targets(labels.valid, device)

            def errors() -> dict[str, float]:
                # An overconfident model's loss is least long before it has learned anything.
                both = held_out.errors(inputs.through(model))
                return both if labels.multi_label else dict(reversed(both.items()))

            context.notes["curves"] = train(
                model,
                lambda: [fitted.loss(inputs.through(model))],
                errors if len(labels.valid) else None,
                epochs=self.epochs,
                patience=self.patience,
                learning_rate=self.learning_rate,
                weight_decay=penalty(self.weight_decay, 1e-3, graph, labels),
            )
        context.learned.update(state_arrays(model), basis=basis)
        return self.reclassify(graph, labels, context.learned, context)

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        import torch

        from graphchorus.nn.state import restored
        from graphchorus.nn.targets import predictions
        from graphchorus.nn.training import repeatable

        with repeatable(context.rng, device := context.device), torch.no_grad():
            inputs = inputs_of(graph, learned["basis"], device)
            model = restored(self._model(graph, inputs, labels, device), learned, device)
            return predictions(inputs.through(model), labels.train)

    def _model(self, graph: Graph, inputs: Inputs, labels: KnownLabels, device: str) -> nn.Module:
        from graphchorus.nn.targets import start_from_base_rates

        degrees = (graph.origin or graph).degrees
        model = self.network(inputs.x.shape[1], labels.n_classes, degrees, 0.5).to(device)
        start_from_base_rates(model, labels.train, device)
        return model
