"""Classifying nodes from their features, then spreading the predictions by PageRank."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.methods.classifiers._gnn import GNN

if TYPE_CHECKING:
    from torch import nn


class APPNP(GNN):
    """APPNP (Gasteiger et al., 2019): H = ReLU(X W₀) W₁, then Z ← (1 − α) Â Z + α H from Z = H.

    The penalty is on W₀ alone.
    """

    width: int = Field(64, gt=0)
    """Hidden units."""
    steps: int = Field(10, gt=0)
    """Rounds of propagation, the paper's K."""
    teleport: float = Field(0.1, ge=0, le=1)
    """The weight α that a node's own prediction gets in each round."""
    dropout: float = Field(0.5, ge=0, lt=1)
    """The share of each layer's inputs that is dropped in training."""
    edge_dropout: float = Field(0.5, ge=0, lt=1)
    """The share of Â's entries that each round drops in training."""
    epochs: int = Field(500, gt=0)
    """The most passes over the training labels."""

    def widths(self, n_classes: int) -> tuple[int, int]:
        return self.width, self.width + self.steps * n_classes

    def model(self, n_features: int, n_classes: int) -> nn.Module:
        from graphchorus.nn.appnp import APPNPModel, PersonalisedPageRank

        spread = PersonalisedPageRank(self.steps, self.teleport, self.edge_dropout)
        return APPNPModel(n_features, n_classes, self.width, self.dropout, spread)

    def is_decayed(self, parameter: str) -> bool:
        return parameter == "first"
