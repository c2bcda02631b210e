"""A whole dataset: its network, under the user's own ids, with its labels."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np

from graphchorus.arrays import Bools, Ints
from graphchorus.data.facts import Facts
from graphchorus.data.network import Network
from graphchorus.data.rows import Rows
from graphchorus.files import load_arrays, load_json, save_arrays, save_json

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
    names: list[str] | None = None
    """Node k's display name, or its id where it has none."""
    feature_names: list[str] = field(default_factory=list)
    edge_classes: list[str] = field(default_factory=list)
    edge_labels: Bools | None = None
    """`network.edges` × edge classes; an unlabelled edge's row is all false."""
    rows: Rows | None = None
    """A timed graph's rows, before they merged into edges."""
    receipt: dict[str, Any] = field(default_factory=dict)
    """How the files were read, as plain data."""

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
            timed=self.rows is not None,
            edge_classes=len(self.edge_classes),
        )

    def summary(self) -> dict[str, Any]:
        """The graph's sizes and kind."""
        return vars(self.facts()) | {"total_weight": float(self.network.weights.sum())}

    def save(self, folder: Path) -> None:
        """Write three files, of which methods open only `network.npz`."""
        annotations = {name: getattr(self, name) for name in _ANNOTATIONS}
        arrays = {name: array for name, array in annotations.items() if array is not None}
        rows = self.rows.to_arrays() if self.rows else {}
        save_arrays(folder / "network.npz", self.network.to_arrays())
        save_arrays(folder / "annotations.npz", {**arrays, **rows})
        plain = vars(self).keys() - {"network", "rows", *_ANNOTATIONS}
        save_json(folder / "about.json", {name: getattr(self, name) for name in sorted(plain)})

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = load_arrays(folder / "annotations.npz")
        annotations: dict[str, Any] = {name: arrays.get(name) for name in _ANNOTATIONS}
        return cls(
            network=Network.from_arrays(load_arrays(folder / "network.npz")),
            rows=Rows.from_arrays(arrays) if "row_pairs" in arrays else None,
            **annotations,
            **load_json(folder / "about.json"),
        )


_ANNOTATIONS = ("labels", "public_splits", "edge_labels")
