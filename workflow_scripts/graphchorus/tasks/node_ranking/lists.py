"""The lists on which a split tests a ranking."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints
from graphchorus.graph.labels import KnownLabels, Labelled


class HeldOutList(NamedTuple):
    column: int
    """Of the methods' scores. It lies beyond them for a class that only test nodes have."""
    nodes: Ints
    member: Bools

    def scores(self, table: Floats) -> Floats:
        if self.column >= table.shape[1]:
            return np.zeros(len(self.nodes))
        return np.asarray(table[:, self.column][self.nodes])


def held_out_lists(
    known: KnownLabels, truth: Arrays, part: str, sought: Ints
) -> Iterator[HeldOutList]:
    """One for each sought class, among the nodes of this part or, without negatives, of none."""
    train = known.train
    if not train.positives_only:
        held = known.valid if part == "valid" else Labelled.from_arrays(truth, "test")
        for column in np.argsort(truth["columns"])[sought].tolist():
            if column < held.membership.shape[1]:
                yield HeldOutList(column, held.nodes, held.membership[:, column])
        return
    own, other = truth[part], truth["test" if part == "valid" else "valid"]
    listed = truth["listed"]
    for column, shown in zip(sought.tolist(), train.membership.T[sought], strict=True):
        hidden, spared = (cells[cells[:, 1] == column, 0] for cells in (own, other))
        nodes = listed[~np.isin(listed, np.append(train.nodes[shown], spared))]
        yield HeldOutList(column, nodes, np.isin(nodes, hidden))
