"""Classifying nodes by a deep network that also reads the known labels around them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.common.seeding import generator
from graphchorus.graph.features import own_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.classifiers._gnn import GNN
from graphchorus.methods.costs import Cost, table_mb, usual_epochs
from graphchorus.methods.low_rank import truncated_svd

if TYPE_CHECKING:
    from torch import Tensor, nn

    from graphchorus.nn.passes import Passes
    from graphchorus.nn.sparse import Matrix
    from graphchorus.nn.targets import Targets

WIDEST = 64
"""More features are reduced to so many singular vectors."""


class ResidualSage(GNN):
    """A residual GraphSAGE (Luo et al., 2024): h ← h + ReLU(W [z, mean of the neighbours' z]).

    z is h after layer normalisation. The inputs are a node's features, its label, and its degrees
    and weights by direction and relation. Each epoch shows a random half of the training labels
    and predicts the others (Shi et al., 2021). Afterwards it shows them all, but scores a training
    node without its own half.
    """

    uses = frozenset({"labels", "optional features", "weights", "direction"})
    last_layer = "last"

    layers: int = Field(8, gt=0)
    """Residual layers."""
    width: int = Field(32, gt=0)
    """Hidden units per layer."""
    dropout: float = Field(0.2, ge=0, lt=1)
    """The share of each layer's outputs that is dropped in training."""
    label_inputs: bool = True
    """Whether the training labels are inputs at all."""
    epochs: int = Field(400, gt=0)
    """The most passes over the training labels."""
    patience: int = Field(60, gt=0)
    """Stop after this many epochs without a better validation loss."""
    weight_decay: float | None = Field(0, ge=0)
    """The L2 penalty. With null, it follows the labels as in `gcn`."""

    def widths(self, n_classes: int) -> tuple[int, int]:
        return self.width, self.layers * self.width + n_classes

    def cost(self, stats: GraphStats) -> Cost:
        states = self.layers * self.width
        epoch = 2e-3 + (states * (30 * stats.nodes + stats.edges) + 40 * stats.edges) / 1e9
        epoch += stats.nodes * stats.classes / 3e7
        held_mb = GNN.cost(self, stats).mem_mb + 3 * table_mb(stats.nodes, WIDEST + stats.classes)
        return Cost(held_mb, 2 + usual_epochs(self.epochs, 2 * self.patience) * epoch)

    def inputs(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        from graphchorus.methods.classifiers._descriptions import edge_columns

        x, train, learned = own_features(graph), labels.train, context.learned
        if "basis" not in learned:
            wide = x.shape[1] > WIDEST
            learned["basis"] = (
                truncated_svd(x, WIDEST, context.rng)[2] if wide else np.eye(x.shape[1])
            )
        table = np.column_stack(
            [x @ learned["basis"], np.log1p(graph.degrees), edge_columns(graph)]
        )
        if "centre" not in learned:
            learned.update(centre=table.mean(axis=0), spread=table.std(axis=0))
        table = np.arcsinh((table - learned["centre"]) / np.maximum(learned["spread"], 1e-3))
        known = np.zeros((graph.n_nodes, labels.n_classes + 2))
        known[train.nodes, :-1] = np.column_stack([train.membership, np.ones(len(train))])
        known[train.nodes, -1] = _halves(len(train))
        return np.hstack([table, known * self.label_inputs], dtype=np.float32)

    def model(self, n_features: int, n_classes: int) -> nn.Module:
        from graphchorus.nn.residual_sage import ResidualSageModel

        return ResidualSageModel(n_features, n_classes, self.width, self.layers, self.dropout)

    def loss(self, model: nn.Module, inputs: tuple[Matrix, Matrix], fitted: Targets) -> Tensor:
        import torch

        if not self.label_inputs:
            return super().loss(model, inputs, fitted)
        x, _ = inputs
        assert isinstance(x, torch.Tensor)
        shown = torch.rand(len(x), device=x.device) < 0.5
        # A few labels may all be drawn.
        if shown[fitted.nodes].all():
            shown = ~shown
        return fitted.among(~shown).loss(model(*inputs, shown))

    def scores(self, passes: Passes, model: nn.Module, labels: KnownLabels) -> Floats:
        from graphchorus.nn.residual_sage import ResidualSageModel

        assert isinstance(model, ResidualSageModel)
        scores, train = super().scores(passes, model, labels), labels.train
        for model.hidden_half in (0, 1) * self.label_inputs:
            nodes = train.nodes[_halves(len(train)) == model.hidden_half]
            scores[nodes] = super().scores(passes, model, labels)[nodes]
        return scores


def _halves(count: int) -> Floats:
    """The same whenever it is asked, and unrelated to the nodes' order."""
    return generator(0, "halves").permutation(count) % 2.0
