"""A `PairModel` for training on a CPU, where one kernel computes its logits and gradients."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import accumulate, pairwise
from math import prod

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels import dgcnn
from graphchorus.kernels.dgcnn import CHANNELS, HIDDEN, LAYERS, WINDOW, Transposes, Weights
from graphchorus.kernels.small_graphs import WIDTH
from graphchorus.kernels.subgraphs import Subgraphs
from graphchorus.nn.dgcnn import WIDTHS, PairModel
from graphchorus.nn.layers import Dropout
from graphchorus.nn.sparse import to_torch

NOTHING = np.zeros(0, np.float32)


class Examples:
    """Some subgraphs, tables with a row for every node of the whole graph, and room to work in."""

    def __init__(
        self,
        subgraphs: Subgraphs,
        features: Sequence[sparse.csr_array | Floats],
        roles: Floats | None,
        model: "FusedPairModel",
    ) -> None:
        self.subgraphs, self.features, self.roles = subgraphs, features, roles
        self.gradient = torch.zeros_like(model.vector)
        self.dw = model.tables(self.gradient)
        self.room = dgcnn.room_for_nodes(subgraphs)
        self.head, self.dhead = dgcnn.room_for_head(self.dw), dgcnn.room_for_head(self.dw)

    def nodes(self, chosen: Ints) -> tuple[Ints, Ints]:
        """The distinct nodes whose features these subgraphs need, and each row's place there."""
        if not self.features:
            return np.zeros(0, np.int32), np.zeros(0, np.int32)
        starts, nodes = self.subgraphs.starts, self.subgraphs.nodes
        every = np.concatenate([nodes[starts[k] : starts[k + 1]] for k in chosen.tolist()])
        places, rows = np.empty(self.features[0].shape[0], np.int32), np.arange(len(every))
        places[every] = rows
        distinct = every[places[every] == rows]
        places[distinct] = rows[: len(distinct)]
        return distinct, places[every]

    def both_orders(self, chosen: Ints) -> Floats:
        if self.roles is None:
            return np.zeros((len(chosen), 2, 0), np.float32)
        ends = self.subgraphs.nodes[self.subgraphs.starts[chosen, None] + np.array([0, 1, 1, 0])]
        return np.asarray(self.roles[ends], np.float32).reshape(len(chosen), 2, -1)


class FusedPairModel(nn.Module):
    """A copy of a model's weights in one vector, so that Adam's step is one operation too."""

    def __init__(self, model: PairModel, dropout: float) -> None:
        super().__init__()
        local, roles, hidden = model.local, model.roles, model.head[0]
        assert isinstance(hidden, nn.Linear)
        self.attention, self.dropout = local.attention, Dropout(dropout)
        shapes = [
            tuple(local.label_weights.shape),
            (LAYERS - 1, WIDTH, WIDTH),
            (LAYERS, WIDTH),
            (LAYERS, WIDTH, CHANNELS),
            (CHANNELS,),
            (WINDOW, CHANNELS, WIDTH),
            (WIDTH,),
            (local.dense.in_features + 1, dgcnn.BRANCH),
            (roles.in_features + 1 if roles else 0, dgcnn.BRANCH),
            (hidden.in_features + 1, HIDDEN),
            (HIDDEN + 1,),
        ]
        ends = [0, *accumulate(map(prod, shapes))]
        self.layout = [
            (slice(*span), own) for span, own in zip(pairwise(ends), shapes, strict=True)
        ]
        self.vector = nn.Parameter(torch.zeros(ends[-1]))
        self.feature_weights = deepcopy(local.feature_weights)
        with torch.no_grad():
            for theirs, ours in self.counterparts(model, self.vector):
                ours.copy_(theirs)
        self.train(model.training)

    def write_to(self, model: PairModel) -> None:
        model.local.feature_weights.load_state_dict(self.feature_weights.state_dict())
        with torch.no_grad():
            for theirs, ours in self.counterparts(model, self.vector):
                theirs.copy_(ours)

    def counterparts(self, model: PairModel, vector: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
        """Each of the model's weights but the features', and its place in such a vector."""
        w, local = self.tables(vector), model.local
        places: list[tuple[Tensor, Floats]] = [
            (local.label_weights, w.labels),
            *((x, w.convolutions[t, :, : x.shape[1]]) for t, x in enumerate(local.weights)),
            *((x[0], w.biases[t, : x.shape[1]]) for t, x in enumerate(local.biases)),
            (local.per_node.weight.T, w.per_node.reshape(-1, CHANNELS)[: sum(WIDTHS)]),
            (local.per_node.bias, w.per_node_bias),
            (local.per_window.weight.T, w.per_window.reshape(-1, WIDTH)),
            (local.per_window.bias, w.per_window_bias),
        ]
        layers = local.dense, model.roles, model.head[0], model.head[3]
        tables = w.local, w.roles, w.hidden, w.output[:, None]
        for linear, table in zip(layers, tables, strict=True):
            if isinstance(linear, nn.Linear):
                places += [(linear.weight.T, table[:-1]), (linear.bias, table[-1])]
        return ((theirs, torch.from_numpy(ours)) for theirs, ours in places)

    def forward(self, batch: tuple[Examples, Ints]) -> Tensor:
        """The logits of the chosen examples, without gradients."""
        return self._run(*batch, NOTHING)

    def loss(self, batch: tuple[Examples, Ints], linked: Tensor) -> Tensor:
        """The mean cross-entropy, detached. Its gradient is left in the parameters."""
        return cross_entropy(self._run(*batch, linked.numpy()), linked)

    def _run(self, examples: Examples, chosen: Ints, linked: Floats) -> Tensor:
        nodes, rows = examples.nodes(chosen)
        projected = torch.zeros(len(nodes), WIDTH)
        for table, weights in zip(examples.features, self.feature_weights, strict=True):
            projected = projected + to_torch(table[nodes]) @ weights
        batch = dgcnn.Batch(
            examples.subgraphs,
            chosen,
            projected.detach().numpy(),
            rows,
            examples.both_orders(chosen),
            self.dropout(torch.ones(len(chosen), HIDDEN)).numpy(),
        )
        w, logits = self.tables(self.vector), torch.empty(len(chosen))
        dprojected, stacks = torch.zeros_like(projected), (w.convolutions, w.per_node, w.per_window)
        transposes = Transposes(*(np.ascontiguousarray(x.transpose(0, 2, 1)) for x in stacks))
        forwards = batch, w, self.attention, examples.room, examples.head, logits.numpy()
        if len(linked):
            self.vector.grad = examples.gradient.zero_()
        dgcnn.run(*forwards, linked, transposes, examples.dw, dprojected.numpy(), examples.dhead)
        if len(linked) and projected.requires_grad:
            torch.autograd.backward(projected, dprojected)
        return logits

    def tables(self, vector: Tensor) -> Weights:
        values = vector.detach().numpy()
        return Weights(*(values[span].reshape(shape) for span, shape in self.layout))
