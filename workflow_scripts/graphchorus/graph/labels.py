"""The labels that a classifier is shown, and those that it is judged on."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Labelled:
    """Some nodes and their classes."""

    nodes: Ints
    membership: Bools
    """These nodes × classes. Where the labels are `numeric`, one column of floats."""
    multi_label: bool = False
    """Whether a node can have several classes, so that each is a question of its own."""
    positives_only: bool = False
    """Whether a false entry is only unknown. The nodes are then all that could be members."""

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def numeric(self) -> bool:
        """Whether the labels are numbers. Methods get them with mean 0 and variance 1."""
        return self.membership.dtype.kind == "f"

    @property
    def values(self) -> Floats:
        """Each node's number, where the labels are `numeric`."""
        return self.membership[:, 0].astype(np.float64)

    @property
    def classes(self) -> Ints:
        """Each node's class, where a node has just one."""
        return self.membership.argmax(axis=1)  # type: ignore[no-any-return]

    @property
    def base_rates(self) -> Floats:
        """Each class's share of the nodes, kept off 0 and 1 by half a node."""
        return np.asarray((self.membership.sum(axis=0) + 0.5) / (len(self) + 1))

    def renumbered(self, numbers: Ints) -> Self:
        return replace(self, nodes=numbers[self.nodes])

    def to_arrays(self, part: str) -> Arrays:
        return {f"{part}_{name}": np.asarray(value) for name, value in vars(self).items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, part: str) -> Self:
        kinds = (bool(arrays[f"{part}_{kind}"]) for kind in ("multi_label", "positives_only"))
        return cls(arrays[f"{part}_nodes"], arrays[f"{part}_membership"], *kinds)


@dataclass(frozen=True, eq=False)
class KnownLabels:
    """What a classifier may see. It has a column only for the classes that occur here."""

    train: Labelled
    valid: Labelled
    """For making choices, never for fitting. It may be empty."""

    @property
    def n_classes(self) -> int:
        return int(self.train.membership.shape[1])

    @property
    def multi_label(self) -> bool:
        return self.train.multi_label

    @property
    def numeric(self) -> bool:
        return self.train.numeric

    @classmethod
    def of_members(cls, members: Bools, candidates: Ints) -> Self:
        """Positives alone. No node is a known negative, so none can validate."""
        parts = candidates, candidates[:0]
        return cls(*(Labelled(nodes, members[nodes], True, True) for nodes in parts))

    @classmethod
    def of(cls, labels: Bools, train: Ints, valid: Ints) -> Self:
        several = bool((labels[np.concatenate([train, valid])].sum(axis=1) > 1).any())
        return cls(*(Labelled(nodes, labels[nodes], several) for nodes in (train, valid)))

    def to_arrays(self) -> Arrays:
        return {**self.train.to_arrays("train"), **self.valid.to_arrays("valid")}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(Labelled.from_arrays(arrays, "train"), Labelled.from_arrays(arrays, "valid"))
