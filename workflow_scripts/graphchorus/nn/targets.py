"""Judging a model's logits against known classes."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from graphchorus.data.labels import Labelled


class Targets:
    """Some nodes' classes, on the model's device. The logits have a row for every node."""

    def __init__(self, labelled: Labelled, device: str) -> None:
        self.nodes = torch.tensor(labelled.nodes, dtype=torch.int64, device=device)
        self.classes = torch.tensor(labelled.classes, device=device)

    def loss(self, logits: Tensor) -> Tensor:
        return cross_entropy(logits.index_select(0, self.nodes), self.classes)

    def errors(self, logits: Tensor) -> dict[str, float]:
        """What `train` validates on: the loss decides, being steadier than the error rate."""
        wrong = logits.index_select(0, self.nodes).argmax(dim=1) != self.classes
        return {"valid_loss": float(self.loss(logits)), "valid_error": float(wrong.double().mean())}
