"""A whole dataset: its network, under the user's own ids, with its labels."""

from dataclasses import asdict, dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np

from graphchorus.common.arrays import Bools, Ints
from graphchorus.common.files import load_arrays, load_json, save_arrays, save_json
from graphchorus.graph.graph import Graph
from graphchorus.graph.rows import Rows
from graphchorus.graph.stats import GraphStats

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
    graph: Graph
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

    def stats(self) -> GraphStats:
        graph, splits = self.graph, self.public_splits
        return GraphStats(
            nodes=graph.n_nodes,
            edges=len(graph.edges),
            max_degree=int(graph.degrees.max(initial=0)),
            features=0 if graph.features is None else int(graph.features.shape[1]),
            feature_entries=0 if graph.features is None else int(graph.features.nnz),
            classes=len(self.classes),
            labelled_nodes=0 if self.labels is None else int(self.labels.any(axis=1).sum()),
            public_splits=0 if splits is None else len(splits),
            public_training=0 if splits is None else int((splits[0] == TRAIN).sum()),
            multi_label=self.labels is not None and bool((self.labels.sum(axis=1) > 1).any()),
            weighted=bool(np.any(graph.weights != 1)),
            directed=graph.directed,
            bipartite=graph.sides is not None,
            timed=self.rows is not None,
            edge_classes=len(self.edge_classes),
            second_side=0 if graph.sides is None else int(graph.sides.sum()),
        )

    def summary(self) -> dict[str, Any]:
        """The graph's sizes and kind. `features` counts a node table's columns, as typed."""
        stats = asdict(self.stats())
        del stats["training_share"]
        return stats | {
            "features": len(self.feature_columns) or stats["features"],
            "total_weight": float(self.graph.weights.sum()),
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
        save_arrays(folder / "network.npz", self.graph.to_arrays())
        save_arrays(folder / "annotations.npz", {**arrays, **rows})
        plain = vars(self).keys() - {"network", "rows", *_ANNOTATIONS}
        save_json(folder / "about.json", {name: getattr(self, name) for name in sorted(plain)})

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = load_arrays(folder / "annotations.npz")
        annotations: dict[str, Any] = {name: arrays.get(name) for name in _ANNOTATIONS}
        return cls(
            graph=Graph.load(folder / "network.npz"),
            rows=Rows.from_arrays(arrays) if "row_pairs" in arrays else None,
            **annotations,
            **load_json(folder / "about.json"),
        )


_ANNOTATIONS = ("labels", "public_splits", "edge_labels")
# Imported by name: cache keys hash a module's static imports, and must not depend on torch.
_INTERCHANGE = "graphchorus.io.interchange"
