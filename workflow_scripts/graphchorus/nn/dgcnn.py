"""The network that reads a pair's subgraph, and the global branch beside it."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from graphchorus.nn.attention import attend
from graphchorus.nn.layers import Dropout, glorot
from graphchorus.nn.subgraph_batch import Batch

WIDTHS = (32, 32, 32, 1)
"""Of the graph convolutions."""
BRANCH_WIDTH = 64
WINDOW = 5
FEWEST_ROWS = 2 * WINDOW
"""What sort-pooling must keep to fill one window after max-pooling."""


class PairModel(nn.Module):
    """A link's logit, from the local branch and, given `role_width`, the global one.

    The global branch is a dense layer on the pair's two vectors, averaged over both their orders.
    """

    def __init__(self, local: "DGCNN", role_width: int | None, dropout: float) -> None:
        super().__init__()
        self.local = local
        self.roles = nn.Linear(2 * role_width, BRANCH_WIDTH) if role_width else None
        joined = BRANCH_WIDTH * (2 if role_width else 1)
        self.head = nn.Sequential(
            nn.Linear(joined, 128), nn.ReLU(), Dropout(dropout), nn.Linear(128, 1), nn.Flatten(0)
        )

    def forward(self, batch: Batch) -> Tensor:
        branches = [self.local(batch)]
        if self.roles is not None and batch.roles is not None:
            both_ways = torch.stack([batch.roles, batch.roles.flip(1)]).flatten(2)
            branches.append(self.roles(both_ways).relu().mean(dim=0))
        logits: Tensor = self.head(torch.cat(branches, dim=1))
        return logits


class DGCNN(nn.Module):
    """DGCNN (Zhang et al., 2018): graph convolutions, sort-pooling, and two 1-D convolutions.

    A graph convolution is Z′ = tanh(H), with H = D⁻¹ ((A + I) Z W + b); with `attention` it is
    tanh(attend(H)). Dividing the bias too is what lets a node see its degree. The first Z is each
    node's label, one-hot, beside its features. Labels from `n_labels` − 1 up count as one.
    """

    def __init__(self, n_labels: int, n_features: Sequence[int], k: int, attention: bool) -> None:
        super().__init__()
        self.k, self.attention = k, attention
        self.label_weights = glorot(n_labels, WIDTHS[0])
        self.feature_weights = nn.ParameterList(glorot(n, WIDTHS[0]) for n in n_features)
        self.weights = nn.ParameterList(glorot(*shape) for shape in pairwise(WIDTHS))
        self.biases = nn.ParameterList(glorot(1, width) for width in WIDTHS)
        # Both 1-D convolutions are dense layers on windows, which is faster than torch's Conv1d.
        self.per_node = nn.Linear(sum(WIDTHS), 16)
        self.per_window = nn.Linear(WINDOW * 16, 32)
        self.dense = nn.Linear((k // 2 - WINDOW + 1) * 32, BRANCH_WIDTH)

    def forward(self, batch: Batch) -> Tensor:
        states = self.convolve(batch)
        # A dense layer commutes with picking rows, and leaves a sixth as much to pick.
        parts = torch.split(self.per_node.weight, list(WIDTHS), dim=1)
        x = states[0] @ parts[0].T
        for z, weights in zip(states[1:], parts[1:], strict=True):
            x = x.addmm(z, weights.T)
        rows = sort_pool(states[-1].detach().flatten(), batch.starts, self.k // 2 * 2)
        x = pad(x, (0, 0, 0, 1)).index_select(0, rows.flatten()).view(len(rows), -1, 2, 16)
        x = (x.max(dim=2).values + self.per_node.bias).relu()
        x = self.per_window(x.flatten(1).unfold(1, WINDOW * 16, 16)).relu()
        described: Tensor = self.dense(x.flatten(1)).relu()
        return described

    def convolve(self, batch: Batch) -> list[Tensor]:
        """Every node's state after each graph convolution."""
        labels = batch.labels.clamp(max=len(self.label_weights) - 1)
        zw = self.label_weights.index_select(0, labels)
        for x, weights in zip(batch.features, self.feature_weights, strict=True):
            zw = zw + x @ weights
        states: list[Tensor] = []
        for weights, bias in zip([None, *self.weights], self.biases, strict=True):
            zw = zw if weights is None else states[-1] @ weights
            h = (batch.mean @ zw).addmm(batch.inverse_degrees, bias)
            states.append((attend(batch.mean, h) if self.attention else h).tanh())
        return states


def sort_pool(values: Tensor, starts: Tensor, k: int) -> Tensor:
    """Subgraphs × k: each one's rows by falling value, padded with the row after the last.

    Values lie in [−1, 1]. Those that round alike to 24 bits keep their order, so that the last
    bits of a matrix product, which vary with the batch, do not reorder them.
    """
    subgraph = torch.repeat_interleave(starts.diff(), output_size=len(values))
    order = torch.argsort(subgraph * 2**26 - (values * 2**24).round().long(), stable=True)
    places = starts[:-1, None] + torch.arange(k, device=values.device)
    return pad(order, (0, 1), value=len(order))[places.where(places < starts[1:, None], len(order))]
