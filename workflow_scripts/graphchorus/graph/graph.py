"""A graph: immutable arrays for its structure and, where it was read from a source, its names."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs, distinct, places_in
from graphchorus.common.errors import InputError, suggest
from graphchorus.common.notebooks import first_few, html_table
from graphchorus.graph.rows import Rows
from graphchorus.graph.stats import GraphStats
from graphchorus.graph.value_scale import is_skewed

if TYPE_CHECKING:
    import networkx as nx
    from torch_geometric.data import Data

UNUSED, TRAIN, VALID, TEST = range(4)
"""A node's or a link's part in a public split."""
LINK, SHARED_NEGATIVE = -2, -1
"""A pair's role there. A role k from 0 up marks a negative of that part's link k."""
RARE = 0.2
"""One of two classes is rare below this share of the labelled nodes."""


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """Nodes 0 to n − 1 and their edges. Build one with `from_pairs`.

    The fields before `ids` are its structure, which is all that a method is given.
    """

    n_nodes: int
    edges: Pairs
    """Distinct and sorted, without self-loops; the lesser node comes first unless `directed`."""
    weights: Floats
    """Positive, one for each edge."""
    directed: bool = False
    features: sparse.csr_array | None = None
    """Nodes × features, float32, as read."""
    sides: Bools | None = None
    """In a bipartite graph, which nodes are on the second side."""
    node_types: Ints | None = None
    """Each node's place in `node_type_names`."""
    rows: Rows | None = None
    """Where there are times or relations, the rows that merged into the edges."""
    activity: Floats | None = None
    """Where labels have times, nodes × columns: how active each was just before its own."""
    compress_weights: bool = True
    """Whether methods get heavy-tailed weights compressed."""
    origin: "Graph | None" = None
    """Where a model is carried to this graph, the structure that it was fitted on."""
    origin_nodes: Ints | None = None
    """Each node's number in `origin`, or −1 if it is new."""

    ids: Sequence[str] = field(default_factory=list)
    """Node k's id as text, as typed. In a study's jobs they may be `PackedTexts`."""
    given_ids: list[Any] | None = None
    """The ids as a Python program gave them, where those were not all text."""
    names: Sequence[str] | None = None
    """Node k's display name, or its id where it has none."""
    classes: list[str] = field(default_factory=list)
    labels: Bools | None = None
    """Nodes × classes; an unlabelled node's row is all false."""
    positive: str | None = None
    """The class whose further members are sought, if the user named one."""
    values: Floats | None = None
    """A numeric label for each node; NaN where it is unknown."""
    label_times: Floats | None = None
    """When each node got its label, on the scale of the rows' times; NaN where none is given."""
    public_splits: Ints | None = None
    """The published node splits, one a row, holding each node's part."""
    public_links: Ints | None = None
    """The pairs that a published split of the links holds out: rows of part, role and two ends.

    On a typed graph the relation follows.
    """
    edge_classes: list[str] = field(default_factory=list)
    edge_labels: Bools | None = None
    """Edges × edge classes; an unlabelled edge's row is all false."""
    feature_names: list[str] = field(default_factory=list)
    """One for each column of `features`."""
    feature_columns: list[str] = field(default_factory=list)
    """The node table's columns that they were made from."""
    feature_encoding: list[dict[str, Any]] = field(default_factory=list)
    """How each of those was encoded, in order: its fill for gaps, or its categories."""
    texts: dict[str, list[str]] = field(default_factory=dict)
    """For each column that a sentence model encodes, every node's text."""
    relation_names: list[str] = field(default_factory=list)
    node_type_names: list[str] = field(default_factory=list)
    receipt: dict[str, Any] = field(default_factory=dict)
    """How the files were read, as plain data."""
    node_table: object = None
    """The cells that `encoded_like` encodes anew. They are never saved."""

    @classmethod
    def from_pairs(
        cls, n_nodes: int, pairs: Ints, weights: Floats | None = None, **fields: Any
    ) -> Self:
        """Drop self-loops and merge repeats: their weights add up, or without weights stay 1."""
        empty = cls(n_nodes, np.empty((0, 2), np.int64), np.empty(0), **fields)
        pairs = np.asarray(pairs, np.int64).reshape(-1, 2)
        proper = pairs[:, 0] != pairs[:, 1]
        if weights is None:
            codes = distinct(empty.encode(pairs)[proper])
            return replace(empty, edges=empty.decode(codes), weights=np.ones(len(codes)))
        codes, edge_of_row = np.unique(empty.encode(pairs)[proper], return_inverse=True)
        merged = np.bincount(edge_of_row, np.asarray(weights)[proper], len(codes)).astype(float)
        return replace(empty, edges=empty.decode(codes), weights=merged)

    def structure(self, **changes: Any) -> Self:
        """The graph without its names and labels."""
        return type(self)(**{name: getattr(self, name) for name in STRUCTURE} | changes)

    def annotated(self, stored: Mapping[str, Any]) -> Self:
        """With its names and labels as they come from JSON, which has lists for tuples."""
        given = stored.get("given_ids")
        return replace(self, **{**stored, "given_ids": given and list(map(_hashable, given))})

    def of_rows(self, rows: Rows) -> Self:
        """The same nodes, with the edges that these rows merge into."""
        if rows.weights is None and not rows.horizon:
            codes = distinct(self.encode(rows.pairs))
            weights: Floats = np.ones(len(codes))
        else:
            codes, edge_of_row = np.unique(self.encode(rows.pairs), return_inverse=True)
            weights = rows.merged_weights(edge_of_row, len(codes))
        kept = None if rows.times is None and rows.relations is None else rows
        return self.structure(edges=self.decode(codes), weights=weights, rows=kept)

    @property
    def timed(self) -> bool:
        return self.rows is not None and self.rows.times is not None

    @property
    def times(self) -> Floats:
        """Of a timed graph's rows."""
        assert self.rows is not None
        assert self.rows.times is not None
        return self.rows.times

    @property
    def forecasts(self) -> bool:
        """Whether the question is which links come next, and not which are missing."""
        return self.rows is not None and self.rows.horizon > 0

    def before(self, time: float) -> Self:
        """A timed graph as it was, with weights from the earlier rows alone."""
        assert self.rows is not None
        return self.of_rows(self.rows.between(-np.inf, time))

    def without(self, pairs: Ints) -> Self:
        """The same nodes, with these edges and their rows hidden."""
        kept = ~self.marked(pairs)
        rows = (
            self.rows and self.rows[kept[places_in(self._edge_codes, self.encode(self.rows.pairs))]]
        )
        # Equal weights need no copy.
        weights = self.weights[kept] if self.weighted else self.weights[: kept.sum()]
        return self.structure(edges=self.edges.compress(kept, axis=0), weights=weights, rows=rows)

    def marked(self, pairs: Ints) -> Bools:
        """Which edges are among these pairs."""
        codes, marks = np.sort(self.encode(pairs)), np.zeros(len(self.edges), bool)
        places = np.searchsorted(self._edge_codes, codes)
        marks[places[self._edge_codes[places] == codes]] = True
        return marks

    def including(self, pairs: Ints) -> Self:
        """The same nodes, with those of `pairs` that are not yet edges added at weight 1."""
        added = self.only(pairs[~self.has_edges(pairs)])
        places = np.searchsorted(self._edge_codes, self.encode(added.edges))
        edges = np.insert(self.edges, places, added.edges, axis=0)
        return self.structure(edges=edges, weights=np.insert(self.weights, places, 1))

    def subgraph(self, nodes: Ints) -> Self:
        """These nodes, numbered in this order, and the edges among them."""
        numbers = np.full(self.n_nodes, -1)
        numbers[nodes] = np.arange(len(nodes))
        kept = (numbers[self.edges] >= 0).all(axis=1)
        pairs, weights = numbers[self.edges[kept]], self.weights[kept]
        bare = self.from_pairs(len(nodes), pairs, weights, directed=self.directed)
        rows = self.rows and replace(self.rows, pairs=numbers[self.rows.pairs])
        own = {name: getattr(self, name) for name in _OF_NODES}
        return self.structure(
            n_nodes=len(nodes),
            edges=bare.edges,
            weights=bare.weights,
            rows=rows and rows[np.flatnonzero((rows.pairs >= 0).all(axis=1))],
            **{name: values[nodes] for name, values in own.items() if values is not None},
        )

    def from_origin(self, values: NDArray[Any], fill: Any = 0) -> NDArray[Any]:
        """Each node's row among `values`, which are those of the origin's; `fill` if it is new."""
        assert self.origin_nodes is not None
        rows = values[self.origin_nodes]
        rows[self.origin_nodes < 0] = fill
        return rows

    def only(self, pairs: Ints) -> Self:
        """The same nodes, with `pairs` as their edges, at weight 1."""
        bare = self.from_pairs(self.n_nodes, pairs, directed=self.directed)
        return self.structure(edges=bare.edges, weights=bare.weights, rows=None)

    def encode(self, pairs: Ints) -> Ints:
        """One number for each pair, the same for a pair and its mirror unless `directed`.

        A third column holds relations.
        """
        u, v, *relations = np.asarray(pairs, np.int64).T
        if self.directed:
            codes = u * self.n_nodes
        else:
            # This is min × n + max, with one array in place of four.
            codes = np.minimum(u, v)
            codes *= self.n_nodes - 1
            codes += u
        codes += v
        return np.asarray(codes + relations[0] * self.n_nodes**2 if relations else codes)

    def decode(self, codes: Ints) -> Pairs:
        pairs = np.empty((len(codes), 2), np.int64)
        np.divmod(codes, self.n_nodes, out=(pairs[:, 0], pairs[:, 1]))
        return pairs

    def has_edges(self, pairs: Ints) -> Bools:
        """With a third column, under those very relations."""
        codes = self.encode(pairs)
        known = self._edge_codes if np.shape(pairs)[1] == 2 else self.triple_codes
        return np.asarray(known[places_in(known, codes)] == codes)

    @property
    def listed_triples(self) -> Pairs:
        """Source, target and relation of each row. Without relations, every edge has relation 0."""
        if self.rows is None or self.rows.relations is None:
            return np.pad(self.edges, ((0, 0), (0, 1)))
        return np.column_stack([self.rows.pairs, self.rows.relations]).astype(np.int64)

    @cached_property
    def triple_codes(self) -> Ints:
        """Distinct and sorted. A last one exceeds every code."""
        return np.append(distinct(self.encode(self.listed_triples)), np.iinfo(np.int64).max)

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """The weights as a symmetric matrix with sorted rows and int32 indices.

        Direction is ignored: the weights of a → b and b → a add up.
        """
        one_way = self.one_way(None if self.weighted else np.ones(len(self.edges), np.int8))
        both = one_way + one_way.T
        both.data = both.data.astype(self.weights.dtype, copy=False)
        return both

    def one_way(self, values: NDArray[Any] | None = None) -> sparse.csr_array:
        """The weights, or these values, as a matrix with one entry for each row of `edges`."""
        sizes = np.bincount(self.edges[:, 0], minlength=self.n_nodes)
        starts = np.append(0, sizes.cumsum()).astype(np.int32)
        values = self.weights.copy() if values is None else values
        contents = values, self.edges[:, 1].astype(np.int32), starts
        return sparse.csr_array(contents, shape=(self.n_nodes, self.n_nodes))

    @cached_property
    def weighted(self) -> bool:
        return bool(np.any(self.weights != 1))

    @cached_property
    def degrees(self) -> Ints:
        """Each node's number of neighbours, whatever the direction."""
        if self.directed or "adjacency" in vars(self):
            return np.asarray(np.diff(self.adjacency.indptr), np.int64)
        return np.bincount(self.edges.ravel(), minlength=self.n_nodes)

    @cached_property
    def _edge_codes(self) -> Ints:
        # The last entry exceeds every code, so that a search always lands inside the array.
        codes = np.full(len(self.edges) + 1, self.n_nodes**2)
        np.multiply(self.edges[:, 0], self.n_nodes, out=codes[:-1])
        codes[:-1] += self.edges[:, 1]
        return codes

    @cached_property
    def id_values(self) -> NDArray[Any]:
        """The ids as tables show them: integers stay integers."""
        ids = np.fromiter(self.given_ids or self.ids, object, len(self.ids))
        small = self.given_ids and all(type(each) is int and abs(each) < 2**63 for each in ids)
        return ids.astype(np.int64) if small else ids

    @property
    def multi_label(self) -> bool:
        return self.labels is not None and bool((self.labels.sum(axis=1) > 1).any())

    @property
    def labelled(self) -> Bools:
        """Which nodes have a class or a number."""
        if self.values is not None:
            return np.isfinite(self.values)
        if self.labels is None:
            return np.zeros(self.n_nodes, bool)
        return np.asarray(self.labels.any(axis=1))

    @property
    def sought(self) -> Ints:
        """The classes to rank nodes for: `positive`, or else the rarer of two, or else all."""
        if self.positive is not None:
            return np.array([self.classes.index(self.positive)])
        if self.labels is None or len(self.classes) != 2 or self.multi_label:
            return np.arange(len(self.classes))
        first, second = self.labels.sum(axis=0)
        return np.array([int(second <= first)])

    def seeking(self, positive: str | None) -> Self:
        """With that class as its `positive`. YAML's `true` also names the class `True`."""
        if positive is None:
            return self
        if not self.classes:
            raise InputError(f"positive: got {positive!r}, but no column of classes. Set `label`.")
        known = {name.lower(): name for name in self.classes} | {c: c for c in self.classes}
        if not (name := known.get(positive, known.get(positive.lower()))):
            raise InputError(f"positive: no class {positive!r}. {suggest(positive, self.classes)}")
        return replace(self, positive=name)

    @property
    def sought_nodes(self) -> int:
        """The members of a class that calls for a ranking: see `GraphStats`."""
        if self.labels is None or len(self.sought) != 1:
            return 0
        members = int(self.labels[:, self.sought].sum())
        by_rarity = self.positive is None and len(self.classes) == 2
        return 0 if by_rarity and members >= RARE * self.labelled.sum() else members

    def stats(self) -> GraphStats:
        splits, times = self.public_splits, self.label_times
        parts, roles = np.empty((2, 0)) if self.public_links is None else self.public_links.T[:2]
        return GraphStats(
            nodes=self.n_nodes,
            edges=len(self.edges),
            max_degree=int(self.degrees.max(initial=0)),
            features=0 if self.features is None else int(self.features.shape[1]),
            feature_entries=0 if self.features is None else int(self.features.nnz),
            classes=len(self.classes),
            labelled_nodes=0 if self.labels is None else int(self.labels.any(axis=1).sum()),
            valued_nodes=0 if self.values is None else int(np.isfinite(self.values).sum()),
            skewed_values=self.values is not None and is_skewed(self.values[self.labelled]),
            sought_nodes=self.sought_nodes,
            label_times=0 if times is None else len(np.unique(times[np.isfinite(times)])),
            public_splits=0 if splits is None else len(splits),
            public_training=0 if splits is None else int((splits[0] == TRAIN).sum()),
            public_links=len(np.unique(parts)),
            public_negatives=int((roles >= 0).sum() // max((roles == LINK).sum(), 1)),
            multi_label=self.multi_label,
            weighted=self.weighted,
            directed=self.directed,
            bipartite=self.sides is not None,
            timed=self.timed,
            relations=len(self.relation_names),
            edge_classes=len(self.edge_classes),
            second_side=0 if self.sides is None else int(self.sides.sum()),
        )

    def triple_weights(self) -> Floats:
        """One for each distinct (source, relation, target); without relations, for each edge."""
        if self.rows is None or self.rows.relations is None:
            return self.weights
        edges = places_in(self._edge_codes, self.encode(self.rows.pairs))
        codes = self.rows.relations * len(self.edges) + edges
        triples, triple_of_row = np.unique(codes, return_inverse=True)
        return self.rows.merged_weights(triple_of_row, len(triples))

    def summary(self) -> dict[str, Any]:
        """The graph's sizes and kind. `features` counts a node table's columns, as typed.

        On a typed graph, `edges` counts triples.
        """
        stats = asdict(self.stats())
        del stats["training_share"]
        weights = self.triple_weights()
        return stats | {
            "edges": len(weights),
            "features": len(self.feature_columns) or stats["features"],
            "total_weight": float(weights.sum()),
        }

    def __repr__(self) -> str:
        return f"Graph({', '.join(self._traits())})"

    def _repr_html_(self) -> str:
        sizes = {"Nodes": f"{self.n_nodes:,}", "Edges": f"{len(self.edges):,}"}
        named = {
            "Ids": self.ids,
            "Classes": self.classes,
            "Features": self.feature_columns,
            "Relations": self.relation_names,
        }
        shown = {title: first_few(names) for title, names in named.items() if names}
        notes = {"Has": ", ".join(self._traits()[2:]), "Notes": self.receipt.get("notes")}
        return html_table("Graph", sizes | shown | notes)

    def _traits(self) -> list[str]:
        summary = self.summary()
        counts = ("nodes", "edges", "features", "classes", "relations")
        kinds = ("directed", "weighted", "bipartite", "timed")
        return [
            *(f"{summary[name]:,} {name}" for name in counts if summary[name] or name == "edges"),
            *(kind for kind in kinds if summary[kind]),
        ]

    def to_arrays(self) -> Arrays:
        """Its structure. A matrix and the rows take several arrays, named `field.part`."""
        arrays: dict[str, Any] = {}
        for name in STRUCTURE:
            value = getattr(self, name)
            if isinstance(value, sparse.csr_array):
                arrays |= {f"{name}.{part}": getattr(value, part) for part in _CSR}
            elif isinstance(value, Rows):
                arrays |= {f"{name}.{part}": array for part, array in vars(value).items()}
            elif isinstance(value, Graph):
                arrays |= {f"{name}.{part}": array for part, array in value.to_arrays().items()}
            else:
                arrays[name] = value
        return {name: np.asarray(value) for name, value in arrays.items() if value is not None}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        values: dict[str, Any] = {k: a if a.ndim else a.item() for k, a in arrays.items()}
        if "features.data" in values:
            *contents, shape = (values.pop(f"features.{part}") for part in _CSR)
            values["features"] = sparse.csr_array(tuple(contents), shape=tuple(shape))
        if origin := {k[7:]: values.pop(k) for k in list(values) if k.startswith("origin.")}:
            values["origin"] = cls.from_arrays({k: np.asarray(v) for k, v in origin.items()})
        if rows := {k[5:]: values.pop(k) for k in list(values) if k.startswith("rows.")}:
            values["rows"] = Rows(**rows)
        return cls(**values)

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


def _hashable(value: object) -> object:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


_FIELDS = [each.name for each in fields(Graph)]
STRUCTURE = _FIELDS[: _FIELDS.index("ids")]
ANNOTATIONS = _FIELDS[_FIELDS.index("ids") : _FIELDS.index("receipt")]
_OF_NODES = ("features", "sides", "node_types", "activity", "origin_nodes")
_CSR = ("data", "indices", "indptr", "shape")
# Imported by name: cache keys hash a module's static imports, and must not depend on torch.
_INTERCHANGE = "graphchorus.io.interchange"
