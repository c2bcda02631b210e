"""Classifying nodes by averaging learned features over neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.methods.classifiers._gnn import GNN

if TYPE_CHECKING:
    from torch import nn


class GCN(GNN):
    """GCN (Kipf and Welling, 2017): softmax(Â · ReLU(Â X W₀) · W₁), with the penalty on W₀ alone.

    Departures: each layer has a bias, and the best epoch is kept where the paper keeps the last.
    """

    width: int | None = Field(None, gt=0)
    """Hidden units. By default 4 for each class, from the paper's 16 up to 64."""
    dropout: float = Field(0.5, ge=0, lt=1)
    """The share of each layer's inputs that is dropped in training."""

    def widths(self, n_classes: int) -> tuple[int, int]:
        width = self.width or min(max(16, 4 * n_classes), 64)
        return width, width + n_classes

    def model(self, n_features: int, n_classes: int) -> nn.Module:
        from graphchorus.nn.gcn import GCNModel

        return GCNModel(n_features, n_classes, self.widths(n_classes)[0], self.dropout)

    def is_decayed(self, parameter: str) -> bool:
        return parameter == "first.weight"
