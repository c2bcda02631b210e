"""What the page's explorer knows of a graph: as many nodes as fit, and their predictions."""

import gzip
import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphchorus.common.arrays import Ints
from graphchorus.graph.graph import Graph
from graphchorus.report.findings import Finding, Node, findings
from graphchorus.report.prediction_tables import PredictionTable
from graphchorus.report.wording import number

MOST_NODES = 10_000
"""Of all datasets together."""
MOST_NEIGHBOURS, MOST_FINDINGS, MOST_CLASSES, TOP_ROWS = 32, 10, 3, 100
EDGES_AT_ONCE = 2**20
LINKS = "Predicted links"
GROUPS = {
    "predicted_labels": ("Predicted label", ["id"]),
    "ranked_nodes": ("Rank", ["id"]),
    "predicted_values": ("Predicted value", ["id"]),
    "links_by_node": (LINKS, ["source"]),
    "predicted_links": (LINKS, ["source", "target"]),
    "repeat_links": ("Links that may repeat", ["source", "target"]),
    "predicted_edge_labels": ("Labels of its edges", ["source", "target"]),
}
"""For each table: its heading in the explorer, and the columns that say whom a row is about."""


class Packed(NamedTuple):
    nodes: str
    """Their JSON, gzipped and in base64, which no name can break out of."""
    held: int
    total: int


@dataclass(frozen=True)
class Explorer:
    graph: Graph
    stats: Mapping[str, Any]
    tables: Mapping[str, PredictionTable]

    def pack(self, most: int, room: int) -> Packed:
        """At most so many nodes, in so many bytes."""
        entries = [json.dumps(each) for each in self._entries(self._nodes(most))]
        while True:
            text = b64encode(gzip.compress(f"[{','.join(entries)}]".encode(), 4, mtime=0)).decode()
            if len(text) <= room or not entries:
                return Packed(text, len(entries), self.graph.n_nodes)
            del entries[int(0.9 * len(entries) * room / len(text)) :]

    def _nodes(self, most: int) -> Ints:
        """Those at the top of the tables, and then the best connected."""
        degrees, tops = np.diff(self.graph.adjacency.indptr), {}
        for name in GROUPS.keys() & self.tables.keys() - {"links_by_node"}:
            rows = self.tables[name].top(TOP_ROWS)[GROUPS[name][1]].astype(str).to_numpy()
            tops[name] = [(place, each) for place, row in enumerate(rows) for each in row]
        ids = [each for _, each in sorted(own for top in tops.values() for own in top)]
        places = pc.index_in(pa.array(self.graph.ids), pa.array(ids, pa.large_string()))
        named = pc.indices_nonzero(places.is_valid()).to_numpy().astype(np.int64)
        named = named[np.argsort(places.drop_null().to_numpy(), kind="stable")]
        hubs = np.sort(np.argpartition(-degrees, min(most, len(degrees) - 1))[: most + 1])
        hubs = hubs[np.argsort(-degrees[hubs], kind="stable")]
        nodes = np.append(named, hubs[~np.isin(hubs, named)])[:most]
        # A hub takes more time and room than most nodes, so fewer of those are held.
        listed = degrees[nodes].clip(max=MOST_NEIGHBOURS).cumsum()
        return np.asarray(nodes[listed <= most * MOST_NEIGHBOURS // 2])

    def _entries(self, nodes: Ints) -> Iterator[dict[str, Any]]:
        adjacency = self.graph.adjacency
        starts = adjacency.indptr[nodes].astype(np.int64)
        degrees = adjacency.indptr[nodes + 1] - starts
        # Evenly spaced neighbours stand for a hub's, whose row is never read whole.
        sizes = degrees.clip(max=MOST_NEIGHBOURS)
        owners, k = np.nonzero(np.arange(MOST_NEIGHBOURS) < sizes[:, None])
        others = adjacency.indices[starts[owners] + k * degrees[owners] // sizes[owners]]
        pairs = np.column_stack([nodes[owners], others])
        described, relations = self._described(np.union1d(nodes, others)), self._relations(pairs)
        neighbours = (
            (*described[v], relations.get((u, v)), relations.get((v, u))) for u, v in pairs.tolist()
        )
        found = self._findings([described[node][0].id for node in nodes.tolist()])
        for node, degree, size in zip(nodes.tolist(), degrees.tolist(), sizes, strict=True):
            own, known = described[node]
            groups = found.get((own.id, own.side), {}).items()
            yield {
                "node": own,
                "known": known,
                "degree": degree,
                "neighbours": list(islice(neighbours, size)),
                "groups": [
                    (title, title == LINKS, sorted(rows.values(), key=lambda row: row.rank))
                    for title, rows in groups
                ],
            }

    def _described(self, nodes: Ints) -> dict[int, tuple[Node, str]]:
        """Each one's names, and its known classes or number."""
        graph, known = self.graph, [""] * len(nodes)
        if graph.values is not None:
            known = ["" if np.isnan(x) else number(x) for x in graph.values[nodes].tolist()]
        elif graph.labels is not None:
            classes: list[list[str]] = [[] for _ in nodes]
            for row, column in np.argwhere(graph.labels[nodes]).tolist():
                classes[row].append(graph.classes[column])
            known = [
                ", ".join(own[:MOST_CLASSES] + ["…"] * (len(own) > MOST_CLASSES)) for own in classes
            ]
        sides = np.zeros(len(nodes), bool) if graph.sides is None else graph.sides[nodes]
        return {
            node: (Node(graph.ids[node], side, (graph.names or graph.ids)[node]), own)
            for node, side, own in zip(nodes.tolist(), sides.tolist(), known, strict=True)
        }

    def _relations(self, pairs: Ints) -> dict[tuple[int, int], list[str]]:
        """For the links between these pairs, either way round; none if edges say nothing more."""
        graph, found = self.graph, defaultdict[tuple[int, int], set[str]](set)
        rows = graph.rows if graph.rows and graph.rows.relations is not None else None
        if not (rows or graph.directed) or not len(pairs):
            return {}
        links, n = rows.pairs if rows else graph.edges, np.int64(graph.n_nodes)
        wanted = np.union1d(pairs @ [n, 1], pairs @ [1, n])
        held = np.zeros(n, bool)
        held[pairs[:, 0]] = True
        for start in range(0, len(links), EDGES_AT_ONCE):
            u, v = links[start : start + EDGES_AT_ONCE].T
            near = np.flatnonzero(held[u] | held[v])
            near = near[np.isin(u[near] * n + v[near], wanted, kind="sort")]
            kinds = (
                rows.relations[start + near] if rows and rows.relations is not None else 0 * near
            )
            for a, b, kind in set(
                zip(*(x.tolist() for x in (u[near], v[near], kinds)), strict=True)
            ):
                found[a, b].update(graph.relation_names[kind : kind + 1])
        return {pair: sorted(names) for pair, names in found.items()}

    def _findings(
        self, ids: Sequence[str]
    ) -> dict[tuple[str, bool], dict[str, dict[Any, Finding]]]:
        """By node and heading. A link that two tables list is there once."""
        found: dict[tuple[str, bool], dict[str, dict[Any, Finding]]] = defaultdict(dict)
        for name, (title, columns) in GROUPS.items():
            if name not in self.tables:
                continue
            # The two sides of a bipartite graph may share an id.
            most = MOST_FINDINGS * (1 + self.stats["bipartite"])
            for row in findings(name, self.tables[name].about(ids, columns, most), self.stats):
                for node in row.nodes[: len(columns)]:
                    rows = found[node.id, node.side].setdefault(title, {})
                    if len(rows) < MOST_FINDINGS:
                        rows.setdefault((row.rank, row.claim, frozenset(row.nodes)), row)
        return found


def packed(explorers: Mapping[str, Explorer], room: int) -> dict[str, Packed]:
    """The datasets get equal shares of nodes and bytes. A small one passes on what it spares."""
    found: dict[str, Packed] = {}
    nodes = MOST_NODES
    for name in sorted(explorers, key=lambda name: explorers[name].graph.n_nodes):
        waiting = len(explorers) - len(found)
        found[name] = own = explorers[name].pack(nodes // waiting, room // waiting)
        nodes, room = nodes - own.held, room - len(own.nodes)
    return {name: found[name] for name in explorers}
