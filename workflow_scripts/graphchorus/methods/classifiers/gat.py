"""Classifying nodes with learned attention to their neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.methods.classifiers._gnn import GNN

if TYPE_CHECKING:
    from torch import nn


class GAT(GNN):
    """GAT (Veličković et al., 2018): h′ᵢ = ELU(Σⱼ αᵢⱼ W hⱼ), over i and its neighbours.

    Attention α takes the place of edge weights. As in PyTorch Geometric, the heads share one
    dropout mask on their inputs; the authors' code draws one for each, and another on W h.
    """

    uses = frozenset({"features", "labels"})

    heads: int = Field(8, gt=0)
    """Attention heads in the first layer."""
    width: int = Field(8, gt=0)
    """Hidden units per head."""
    dropout: float = Field(0.6, ge=0, lt=1)
    """The share of each layer's inputs and attention weights that is dropped in training."""
    epochs: int = Field(500, gt=0)
    """The most passes over the training labels."""
    learning_rate: float = Field(0.005, gt=0)
    """Adam's step size."""

    def widths(self, n_classes: int) -> tuple[int, int]:
        # A head's attention takes as much as 48 values.
        return self.heads * self.width, self.heads * (self.width + 48) + n_classes

    def model(self, n_features: int, n_classes: int) -> nn.Module:
        from graphchorus.nn.gat import GATModel

        return GATModel(n_features, n_classes, self.width, self.heads, self.dropout)
