"""What all neural classifiers share: inputs on one scale, and penalties that follow the labels."""

from typing import ClassVar

from pydantic import Field

from graphchorus.graph.features import MANY_COLUMNS, RowNorm
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Classifier

FEW_LABELS, MANY_LABELS = 20, 500
"""The training labels a class between which a default penalty shrinks."""


class NeuralClassifier(Classifier):
    """A network that Adam fits to the training labels, under an L2 penalty."""

    gpu = True
    full_weight_decay: ClassVar[float] = 2.5e-3

    row_norm: RowNorm = "l2"
    """`l2` gives any features rows of about length 1. With `l1` a node's words sum to 1."""
    weight_decay: float | None = Field(None, ge=0)
    """The L2 penalty. By default 0.0025, and less with over 20 training labels a class."""

    def weight_decay_for(self, graph: Graph, labels: KnownLabels) -> float:
        return penalty(self.weight_decay, self.full_weight_decay, graph, labels)


def penalty(given: float | None, full: float, graph: Graph, labels: KnownLabels) -> float:
    """The `given` weight of a penalty, or else `full`, shrunk in proportion to the labels.

    The loss is a mean over the labels, so a fixed prior weighs less in it as they grow in number.
    """
    if given is not None:
        return given
    per_class = max(len(labels.train) / labels.n_classes, FEW_LABELS)
    # With less, a small graph's labels are learned by heart. A large one needs less where each node
    # is an input, whose weights hear from an ever smaller share of the labels.
    if graph.n_nodes <= MANY_COLUMNS:
        per_class = min(per_class, MANY_LABELS)
    return full * FEW_LABELS / per_class
