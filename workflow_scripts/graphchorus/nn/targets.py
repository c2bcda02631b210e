"""Judging a model's logits against known classes."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from graphchorus.common.arrays import Floats
from graphchorus.graph.labels import Labelled


class Targets:
    """Some nodes' classes, on the model's device. The logits have a row for every node."""

    def __init__(self, labelled: Labelled, device: str) -> None:
        self.multi_label = labelled.multi_label
        self.nodes = torch.tensor(labelled.nodes, dtype=torch.int64, device=device)
        truth = labelled.membership if self.multi_label else labelled.classes
        self.truth = torch.tensor(truth, device=device)

    def loss(self, logits: Tensor) -> Tensor:
        own = logits.index_select(0, self.nodes)
        if self.multi_label:
            # Summed over the classes, so that weight decay means the same as with one label.
            return binary_cross_entropy_with_logits(own, self.truth.float()) * own.shape[1]
        return cross_entropy(own, self.truth)

    def errors(self, logits: Tensor) -> dict[str, float]:
        """What `train` validates on: the loss decides, being steadier than the error rate."""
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


def probabilities(logits: Tensor, multi_label: bool) -> Floats:
    return (logits.sigmoid() if multi_label else logits.softmax(dim=1)).cpu().numpy()
