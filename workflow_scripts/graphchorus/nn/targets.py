"""Judging a model's logits against known classes or numbers."""

from copy import copy
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, mse_loss

from graphchorus.common.arrays import Floats
from graphchorus.graph.labels import Labelled


class Targets:
    """Some nodes' classes, on the model's device. The logits have a row for every node."""

    def __init__(self, labelled: Labelled, device: str) -> None:
        self.multi_label, self.numeric = labelled.multi_label, labelled.numeric
        self.nodes = torch.tensor(labelled.nodes, dtype=torch.int64, device=device)
        truth = labelled.membership if self.multi_label or self.numeric else labelled.classes
        self.truth = torch.tensor(truth, device=device)

    def among(self, kept: Tensor) -> Self:
        """Those of its nodes that are true in a mask of all the nodes."""
        part, rows = copy(self), kept[self.nodes]
        part.nodes, part.truth = self.nodes[rows], self.truth[rows]
        return part

    def loss(self, logits: Tensor) -> Tensor:
        own = logits.index_select(0, self.nodes)
        if self.numeric:
            return mse_loss(own, self.truth)
        if self.multi_label:
            # Summed over the classes, so that weight decay means the same as with one label.
            return binary_cross_entropy_with_logits(own, self.truth.float()) * own.shape[1]
        return cross_entropy(own, self.truth)

    def errors(self, logits: Tensor) -> dict[str, float]:
        """What `train` validates on: the loss decides, being steadier than the error rate."""
        if self.numeric:
            return {"valid_loss": float(self.loss(logits))}
        own = logits.index_select(0, self.nodes)
        wrong = (own > 0 if self.multi_label else own.argmax(dim=1)) != self.truth
        return {"valid_loss": float(self.loss(logits)), "valid_error": float(wrong.double().mean())}


def start_from_base_rates(last: nn.Module, train: Labelled, device: str) -> None:
    """With several labels a node, add each class's log-odds to the logits that `last` gives.

    From even odds, a model would spend its hidden units on learning that most classes are rare
    (Lin et al., 2017), and end near chance.
    """
    if train.multi_label:
        log_odds = torch.tensor(train.base_rates).logit().to(device, torch.float32)
        last.register_buffer("log_odds", log_odds)
        last.register_forward_hook(lambda own, inputs, logits: logits + own.get_buffer("log_odds"))


def predictions(logits: Tensor, like: Labelled) -> Floats:
    """Probabilities, or numbers where the labels are."""
    if like.numeric:
        return logits.cpu().numpy()
    return (logits.sigmoid() if like.multi_label else logits.softmax(dim=1)).cpu().numpy()
