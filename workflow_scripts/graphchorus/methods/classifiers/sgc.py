"""Classifying nodes by logistic regression on smoothed features."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from graphchorus.methods.classifiers._gnn import GNN

if TYPE_CHECKING:
    from torch import nn


class SGC(GNN):
    """SGC (Wu et al., 2019): softmax(Âᴷ X W).

    Departure: the paper tunes the penalty for each dataset, where ours follows the labels.
    """

    full_weight_decay = 1e-3

    steps: int = Field(2, gt=0)
    """Rounds of smoothing, the paper's K."""
    epochs: int = Field(100, gt=0)
    """The most passes over the training labels."""
    learning_rate: float = Field(0.2, gt=0)
    """Adam's step size."""
    weight_decay: float | None = Field(None, ge=0)
    """The L2 penalty. By default 0.001, and less with over 20 training labels a class."""

    def widths(self, n_classes: int) -> tuple[int, int]:
        return n_classes, self.steps * n_classes

    def model(self, n_features: int, n_classes: int) -> nn.Module:
        from graphchorus.nn.sgc import SGCModel

        return SGCModel(n_features, n_classes, self.steps)
