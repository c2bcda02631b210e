"""Classifying nodes by averaging learned features over neighbours."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.methods.classifiers._gnn import GNN

if TYPE_CHECKING:
    from torch import Tensor, nn


class GCN(GNN):
    """GCN (Kipf and Welling, 2017): softmax(Â · ReLU(Â X W₀) · W₁), with the penalty on W₀ alone.

    Departures: each layer has a bias, and the best epoch is kept where the paper keeps the last.
    """

    width: int = Field(16, gt=0)
    """Hidden units."""
    dropout: float = Field(0.5, ge=0, lt=1)
    """The share of each layer's inputs that is dropped in training."""

    def widths(self, n_classes: int) -> tuple[int, int]:
        return self.width, self.width + n_classes

    def model(self, n_features: int, n_classes: int) -> nn.Module:
        from graphchorus.nn.gcn import GCNModel

        return GCNModel(n_features, n_classes, self.width, self.dropout)

    def decayed(self, model: nn.Module) -> Collection[Tensor]:
        return [model.get_parameter("first.weight")]
