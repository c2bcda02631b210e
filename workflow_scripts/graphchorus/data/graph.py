"""A whole dataset: its network, under the user's own ids, with its labels."""

from dataclasses import asdict, dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np

from graphchorus.arrays import Bools, Ints
from graphchorus.data.facts import Facts
from graphchorus.data.network import Network
from graphchorus.data.rows import Rows
from graphchorus.files import load_arrays, load_json, save_arrays, save_json

if TYPE_CHECKING:
    import networkx as nx
    from torch_geometric.data import Data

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
    """One for each column of `network.features`."""
    feature_columns: list[str] = field(default_factory=list)
    """The node table's columns that they were made from."""
    edge_classes: list[str] = field(default_factory=list)
    edge_labels: Bools | None = None
    """`network.edges` × edge classes; an unlabelled edge's row is all false."""
    rows: Rows | None = None
    """A timed graph's rows, before they merged into edges."""
    receipt: dict[str, Any] = field(default_factory=dict)
    """How the files were read, as plain data."""

    def facts(self) -> Facts:
        network, splits = self.network, self.public_splits
        return Facts(
            nodes=network.n_nodes,
            edges=len(network.edges),
            max_degree=int(network.degrees.max(initial=0)),
            features=0 if network.features is None else int(network.features.shape[1]),
            feature_entries=0 if network.features is None else int(network.features.nnz),
            classes=len(self.classes),
            labelled_nodes=0 if self.labels is None else int(self.labels.any(axis=1).sum()),
            public_splits=0 if splits is None else len(splits),
            public_training=0 if splits is None else int((splits[0] == TRAIN).sum()),
            multi_label=self.labels is not None and bool((self.labels.sum(axis=1) > 1).any()),
            weighted=bool(np.any(network.weights != 1)),
            directed=network.directed,
            bipartite=network.sides is not None,
            timed=self.rows is not None,
            edge_classes=len(self.edge_classes),
            second_side=0 if network.sides is None else int(network.sides.sum()),
        )

    def summary(self) -> dict[str, Any]:
        """The graph's sizes and kind. `features` counts a node table's columns, as typed."""
        facts = asdict(self.facts())
        del facts["training_share"]
        return facts | {
            "features": len(self.feature_columns) or facts["features"],
            "total_weight": float(self.network.weights.sum()),
        }

    def to_networkx(self) -> "nx.Graph":
        """Nodes go by id, or by (side, id) if the sides of a bipartite graph share ids.

        Nodes have `name`, `label`, `x` and `bipartite`, and edges `weight` and `label`, where the
        graph has them. Several labels are joined by `;`.
        """
        return import_module(_INTERCHANGE).to_networkx(self)

    @staticmethod
    def from_networkx(graph: "nx.Graph", **keys: Any) -> "Graph":
        """Read it like a graph file: `keys` are a dataset's, such as `label="club"`."""
        return cast(Graph, import_module(_INTERCHANGE).from_networkx(graph, **keys))

    def to_pyg(self) -> "Data":
        """Node k is `ids[k]`, an undirected edge is listed both ways, and no label is −1."""
        return import_module(_INTERCHANGE).to_pyg(self)

    @staticmethod
    def from_pyg(data: "Data", directed: bool | None = None) -> "Graph":
        """Nodes keep their order. By default it is undirected if every edge has its mirror."""
        return cast(Graph, import_module(_INTERCHANGE).from_pyg(data, directed))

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
            network=Network.load(folder / "network.npz"),
            rows=Rows.from_arrays(arrays) if "row_pairs" in arrays else None,
            **annotations,
            **load_json(folder / "about.json"),
        )


_ANNOTATIONS = ("labels", "public_splits", "edge_labels")
# Imported by name: cache keys hash a module's static imports, and must not depend on torch.
_INTERCHANGE = "graphchorus.data.interchange"
