"""The labels that a classifier is shown, and those that it is judged on."""

from dataclasses import dataclass
from typing import Self

from graphchorus.arrays import Arrays, Bools, Ints


@dataclass(frozen=True, eq=False)
class Labelled:
    """Some nodes and their classes."""

    nodes: Ints
    membership: Bools
    """These nodes × classes."""

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def classes(self) -> Ints:
        """Each node's class, where a node has just one."""
        return self.membership.argmax(axis=1)  # type: ignore[no-any-return]

    def to_arrays(self, part: str) -> Arrays:
        return {f"{part}_nodes": self.nodes, f"{part}_membership": self.membership}

    @classmethod
    def from_arrays(cls, arrays: Arrays, part: str) -> Self:
        return cls(arrays[f"{part}_nodes"], arrays[f"{part}_membership"])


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
        """Whether a node can have several classes, so that each is a question of its own."""
        return any(part.membership.sum() > len(part) for part in (self.train, self.valid))

    def to_arrays(self) -> Arrays:
        return {**self.train.to_arrays("train"), **self.valid.to_arrays("valid")}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(Labelled.from_arrays(arrays, "train"), Labelled.from_arrays(arrays, "valid"))
