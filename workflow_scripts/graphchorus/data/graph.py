"""A whole dataset: its network, under the user's own ids, with its labels."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from graphchorus.arrays import Bools, Ints
from graphchorus.data.facts import Facts
from graphchorus.data.network import Network

UNUSED, TRAIN, VALID, TEST = range(4)
"""A node's part in a public split."""


@dataclass(frozen=True, eq=False)
class Graph:
    """A graph as it was read. Methods get only its `network`."""

    ids: list[str]
    """Node k's id, as typed."""
    network: Network
    classes: list[str] = field(default_factory=list)
    labels: Bools | None = None
    """Nodes × classes; an unlabelled node's row is all false."""
    public_splits: Ints | None = None
    """The published node splits, one a row, holding each node's part."""

    def facts(self) -> Facts:
        network = self.network
        return Facts(
            nodes=network.n_nodes,
            edges=len(network.edges),
            max_degree=int(network.degrees.max(initial=0)),
            features=0 if network.features is None else int(network.features.shape[1]),
            classes=len(self.classes),
            labelled_nodes=0 if self.labels is None else int(self.labels.any(axis=1).sum()),
            public_splits=0 if self.public_splits is None else len(self.public_splits),
            multi_label=self.labels is not None and bool((self.labels.sum(axis=1) > 1).any()),
            weighted=bool(np.any(network.weights != 1)),
            directed=network.directed,
            bipartite=network.sides is not None,
        )

    def summary(self) -> dict[str, Any]:
        """The graph's sizes and kind."""
        return vars(self.facts()) | {"total_weight": float(self.network.weights.sum())}
