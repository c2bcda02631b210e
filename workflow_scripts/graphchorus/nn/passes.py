"""Passing a graph through a model: all at once, or in parts of bounded size."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn

from graphchorus.common.arrays import Floats, Ints
from graphchorus.graph.labels import Labelled
from graphchorus.nn.neighbourhoods import Table
from graphchorus.nn.partition import Part, restricted
from graphchorus.nn.sparse import Matrix, to_torch
from graphchorus.nn.targets import Targets, predictions

Loss: TypeAlias = Callable[[tuple[Matrix, Matrix], Targets], Tensor]
"""A mean over some labelled nodes, from the inputs (X, Â)."""


class Passes(ABC):
    a_hat: sparse.csr_array

    @abstractmethod
    def loss(self, loss: Loss, labelled: Labelled) -> Tensor: ...

    @abstractmethod
    def logits(self, model: nn.Module, nodes: Ints) -> Tensor: ...

    def predictions(self, model: nn.Module, like: Labelled) -> Floats:
        with torch.no_grad():
            return predictions(self.logits(model, np.arange(self.a_hat.shape[0])), like)


class Whole(Passes):
    def __init__(self, features: Table, a_hat: sparse.csr_array, device: str) -> None:
        self.inputs, self.device = (to_torch(features, device), to_torch(a_hat, device)), device
        self.a_hat = a_hat

    def loss(self, loss: Loss, labelled: Labelled) -> Tensor:
        return loss(self.inputs, Targets(labelled, self.device))

    def logits(self, model: nn.Module, nodes: Ints) -> Tensor:
        logits: Tensor = model(*self.inputs)[nodes]
        return logits


@dataclass(frozen=True, eq=False)
class InParts(Passes):
    """The graph stays in main memory, and one part at a time reaches the device.

    A part has its own rows of X but all the columns, which may stand for nodes outside it.
    """

    features: Table
    a_hat: sparse.csr_array
    parts: Sequence[Part]
    device: str

    def loss(self, loss: Loss, labelled: Labelled) -> Tensor:
        """The mean over all the parts, with its gradient already added to the parameters.

        One step for all of them keeps the meaning of the epochs, the rate and the penalty.
        """
        total = torch.zeros((), device=self.device)
        for part, rows, places in self._holding(labelled.nodes):
            own = replace(labelled, nodes=places, membership=labelled.membership[rows])
            share = loss(self._inputs(part), Targets(own, self.device)) * len(own) / len(labelled)
            torch.autograd.backward(share)
            total += share.detach()
        return total

    def logits(self, model: nn.Module, nodes: Ints) -> Tensor:
        held = self._holding(nodes)
        logits = torch.cat([model(*self._inputs(part))[places] for part, _, places in held])
        return logits[np.argsort(np.concatenate([rows for _, rows, _ in held]))]

    def _holding(self, nodes: Ints) -> list[tuple[Part, Ints, Ints]]:
        """Each part whose core has any of the nodes: their places in `nodes`, and in the part."""
        row_of = np.full(self.a_hat.shape[0], -1)
        row_of[nodes] = np.arange(len(nodes))
        found = ((part, np.flatnonzero(row_of[part.core] >= 0)) for part in self.parts)
        return [(part, row_of[part.core[places]], places) for part, places in found if len(places)]

    def _inputs(self, part: Part) -> tuple[Matrix, Matrix]:
        x, a_hat = self.features[part.nodes], restricted(self.a_hat, part.nodes)
        return to_torch(x, self.device), to_torch(a_hat, self.device)
