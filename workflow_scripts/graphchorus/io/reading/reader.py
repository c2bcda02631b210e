"""From a dataset entry to a graph, with a receipt that accounts for every row and column."""

from collections.abc import Mapping, Set
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from graphchorus.common.arrays import Ints
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.heavy_weights import compressed
from graphchorus.graph.packed_texts import PackedTexts
from graphchorus.graph.triples import find_twins
from graphchorus.io.reading.classes import known_labels, read_classes, read_values
from graphchorus.io.reading.columns import profile
from graphchorus.io.reading.edge_lists import list_table
from graphchorus.io.reading.feature_encoding import NodeTable
from graphchorus.io.reading.features import read_features
from graphchorus.io.reading.formats import list_edges
from graphchorus.io.reading.label_times import with_label_times
from graphchorus.io.reading.leaks import LabelColumn
from graphchorus.io.reading.listing import Listing
from graphchorus.io.reading.merging import sift_rows
from graphchorus.io.reading.node_index import NodeIndex, index_nodes
from graphchorus.io.reading.node_tables import read_node_table
from graphchorus.io.reading.numbering import KnownIds, doubt_lookalikes, number
from graphchorus.io.reading.roles import NODE_KEYS, Roles, find_node_roles
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import (
    Cells,
    Table,
    are_filled,
    chunks_of,
    release_memory,
    to_cells,
)
from graphchorus.io.reading.typed import read_frame
from graphchorus.io.reading.values import shown_decimal

_AS_MEMBERS = "To find more nodes like them, give their class a name, as in `positive: member`."


def read_files(source: FileSource, frames: Mapping[str, pd.DataFrame] | None = None) -> Graph:
    """Read the user's files, or raise an `InputError` that says what to change.

    `frames` stand in for the files of their keys, `edges` and `nodes`.
    """
    tables = {key: read_frame(getattr(source, key), each) for key, each in (frames or {}).items()}

    def described(ids: Set[str]) -> Set[str]:
        known = KnownIds(to_cells([*ids]))
        nodes = tables.get("nodes") or (source.nodes and read_node_table(source, known))
        return {value for column in profile(nodes) for value in column.values} if nodes else set()

    def listed(edges: Table | None) -> Listing:
        return (
            list_edges(source, described) if edges is None else list_table(edges, source, described)
        )

    graph = assemble(listed(tables.pop("edges", None)), source, tables.get("nodes"))
    release_memory()
    return graph


def assemble(listing: Listing, source: FileSource, nodes: Table | None = None) -> Graph:
    node_index = index_nodes(listing, source, nodes)
    graph = _connect(listing, node_index, source)
    if node_index.described is not None:
        graph = _describe_nodes(graph, node_index.described, node_index.node_of_row)
        return _with_sought(graph.seeking(source.positive))
    for key in (*NODE_KEYS, "features", "positive", "text_model"):
        if value := getattr(source, key):
            raise InputError(
                f"{key}: got {value!r}, but there is no node table to find it in. Set `nodes`"
                + (", or use `edge_label` for a column of the edges." if key == "label" else ".")
            )
    return graph


def _connect(listing: Listing, node_index: NodeIndex, source: FileSource) -> Graph:
    """The graph with its edges, and nothing yet about its nodes."""
    roles, table, columns = listing.edges, listing.edges.table, listing.edges.columns
    if source.min_weight is not None and "weight" not in columns:
        raise InputError(f"min_weight: {table.path} has no column of weights. Set `weight`.")
    if source.negative_weights == "sign" and ("weight" not in columns or source.edge_label):
        raise InputError(
            "negative_weights: `sign` takes the edges' classes from their weights. Name that "
            "column in `weight`, and set no `edge_label`."
        )
    _refuse_shared_columns(table, columns)

    merged = sift_rows(roles, node_index.pairs, listing.directed)
    table.release({*columns.values()} & {*table.positions} - {columns.get("edge_label", 0)})
    bare = Graph.from_pairs(len(node_index.ids), np.empty(0, int), directed=listing.directed)
    bare = replace(bare, sides=node_index.sides, compress_weights=source.compress_weights)
    graph = replace(bare.of_rows(merged.rows), relation_names=merged.relation_names)
    if not len(graph.edges):
        reasons = "".join(f"; {count:,} dropped as {why}" for why, count in merged.dropped.items())
        raise InputError(f"{table.path} gives no edge: it lists {len(table):,}{reasons}.")
    if not np.isfinite(graph.weights).all():
        raise InputError(f"{table.path}: repeated weights add up to infinity. Rescale them.")

    n_edges = len(graph.triple_weights())
    sizes = _component_sizes(graph)
    receipt: dict[str, Any] = {
        "edges": _account(roles, {}, {})
        | {"dropped": merged.dropped, "merged": len(merged.rows.pairs) - n_edges}
        | {"merge": source.merge if "weight" in columns else None},
        "encoding": source.encoding,
        "keys": source.model_dump(mode="json", exclude_unset=True, exclude={"edges", "nodes"}),
        "graph": {"nodes": graph.n_nodes, "edges": n_edges, "directed": graph.directed}
        | {"sides": None if graph.sides is None else np.bincount(graph.sides).tolist()}
        | {"relations": len(merged.relation_names), "components": len(sizes)}
        | {"largest_component": int(sizes.max()), "isolated": int((sizes == 1).sum())},
        "notes": [*listing.notes, *node_index.notes],
    }
    receipt["notes"] += doubt_lookalikes("Relations", to_cells(merged.relation_names))
    if "weight" in columns and compressed(graph) is not graph:
        receipt["notes"].append(
            "The weights are heavy-tailed, so methods get them compressed. "
            "`compress_weights: false` hands them over as read."
        )
    graph = replace(graph, ids=PackedTexts.of(chunks_of(node_index.ids)), receipt=receipt)
    if graph.relation_names:
        receipt["twins"] = [
            [graph.relation_names[relation], graph.relation_names[other], reverse]
            for relation, other, reverse in find_twins(graph)
            if relation <= other
        ]
    if "edge_label" not in columns and merged.signs is None:
        return graph
    owners = np.searchsorted(graph.encode(graph.edges), graph.encode(node_index.pairs[merged.kept]))
    if merged.signs is None:
        cells = known_labels(roles, "edge_label")[merged.kept]
        classes, labels = read_classes(roles, "edge_label", cells, owners, len(graph.edges))
    else:
        balance = np.bincount(owners, merged.signs[merged.kept])
        classes, labels = ["negative", "positive"], np.column_stack([balance < 0, balance > 0])
        receipt["notes"].append(
            "An edge's class is the sign that most of its rows have, and the weights are dropped."
        )
    receipt["edge_classes"] = dict(zip(classes, labels.sum(axis=0).tolist(), strict=True))
    receipt["notes"] += doubt_lookalikes("Classes", to_cells(classes))
    return replace(graph, edge_classes=classes, edge_labels=labels)


def _component_sizes(graph: Graph) -> Ints:
    """A sample of the edges joins most nodes, and few of the others then join anything more."""
    labels = np.arange(graph.n_nodes, dtype=np.int32)
    for edges in (graph.edges[::8], graph.edges):
        u, v = labels.take(edges).T
        u, v = u[apart := u != v], v[apart]
        links = sparse.coo_array((np.ones(len(u)), (u, v)), shape=(graph.n_nodes,) * 2)
        labels = connected_components(links, directed=False)[1][labels]
    return np.asarray((sizes := np.bincount(labels))[sizes > 0])


def _describe_nodes(graph: Graph, roles: Roles, node_of_row: Ints) -> Graph:
    """The graph with the labels, names, types and features of its node table."""
    find_node_roles(roles, typed=bool(graph.relation_names))
    table, n_nodes, receipt, label = roles.table, len(graph.ids), graph.receipt, None
    few = 2 * len(table) <= n_nodes

    def by_node(role: str) -> Cells:
        return table[roles.columns[role]].set_axis(node_of_row).reindex(range(n_nodes)).fillna("")

    if "name" in roles.columns:
        names = (given := by_node("name")).where(are_filled(given), to_cells(graph.ids))
        graph = replace(graph, names=PackedTexts.of(chunks_of(names)))
    if "node_type" in roles.columns:
        kinds, (types,) = number([by_node("node_type")])
        graph = replace(graph, node_types=types.astype(np.int64), node_type_names=kinds.tolist())
    if roles.columns.get("label") == roles.columns["id"]:
        raise InputError(f"label: it names the column of ids. Remove `label`. {_AS_MEMBERS}")
    if "label" in roles.columns:
        cells = known_labels(roles, "label")
        if (numbers := read_values(roles, cells)) is None:
            classes, labels = read_classes(roles, "label", cells, node_of_row, n_nodes)
            graph = replace(graph, classes=classes, labels=labels)
            receipt["classes"] = dict(zip(classes, labels.sum(axis=0).tolist(), strict=True))
            receipt["notes"] += doubt_lookalikes("Classes", to_cells(classes))
        else:
            values = pd.Series(numbers, node_of_row).reindex(range(n_nodes))
            graph = replace(graph, values=values.to_numpy(copy=True))
            receipt["values"] = [values.nunique(), float(values.min()), float(values.max())]
        receipt["unlabelled"] = n_nodes - int((cells != "").sum())
        label = LabelColumn(cells, numbers, one_class=len(graph.classes) == 1)
    elif (name := roles.source.positive) is not None and few:
        members = np.isin(np.arange(n_nodes), node_of_row)[:, None]
        graph = replace(graph, classes=[name], labels=members)
        receipt |= {"classes": {name: len(table)}, "unlabelled": n_nodes - len(table)}
        label = LabelColumn(to_cells([name] * len(table)), None, one_class=True)
    graph = with_label_times(graph, roles, node_of_row)
    decimal = (roles.source.decimal or shown_decimal(table)) if table.unit != "node" else "."
    rows = NodeTable(table, node_of_row, n_nodes, decimal, roles.source.missing or ())
    features = read_features(roles, label, rows)
    receipt["notes"] += features.notes
    if few and not (label or features.columns) and roles.columns.keys() == {"id"}:
        receipt["notes"].append(f"The node table only lists some nodes. {_AS_MEMBERS}")
    if roles.source.nodes is not None or len(table.positions) > 1:
        has_row, has_edge = np.zeros((2, n_nodes), bool)
        has_row[node_of_row], has_edge[graph.edges] = True, True
        receipt["nodes"] = _account(roles, features.used, features.left_out) | {
            key: {"count": len(nodes), "examples": [graph.ids[node] for node in nodes[:5]]}
            for key, nodes in (
                ("without_row", np.flatnonzero(~has_row)),
                ("without_edge", np.flatnonzero(has_row & ~has_edge)),
            )
        }
    return replace(
        graph,
        features=features.to_matrix(),
        feature_names=features.names,
        feature_columns=features.columns,
        feature_encoding=features.encoding,
        texts=features.texts,
        node_table=rows if len(table.positions) > 1 else None,
    )


def _with_sought(graph: Graph) -> Graph:
    if members := graph.sought_nodes:
        graph.receipt["sought"] = [
            graph.classes[graph.sought[0]],
            members / int(graph.labelled.sum()),
        ]
        if graph.timed and graph.label_times is None:
            graph.receipt["notes"].append(
                "What a node did after it got its label may give that label away. If the node "
                "table says when that was, name the column in `label_time`."
            )
    return graph


def _account(roles: Roles, features: dict[int, str], left_out: dict[int, str]) -> dict[str, Any]:
    table, columns = roles.table, roles.columns
    unused = [k for k in table.positions if k not in columns.values() and k not in features]
    return {
        "file": table.path.name,
        "layout": table.layout,
        "headings": bool(table.headings),
        "rows": len(table),
        "skipped": {kind: count for kind, count in table.skipped.items() if count > 0},
        "columns": {role: table.title(columns[role]) for role in roles.keys if role in columns},
        "evidence": roles.evidence,
        "features": {table.title(k): reading for k, reading in features.items()},
        "ignored": {table.title(k): left_out.get(k, "") for k in unused},
    }


def _refuse_shared_columns(table: Table, roles: dict[str, int]) -> None:
    for role, column in roles.items():
        if role not in ("source", "target") and column in (roles["source"], roles["target"]):
            raise InputError(
                f"{role}: {table.title(column)!r} is also read as an end of the edges. "
                "Set `source` and `target` to the columns of the two ends."
            )
    if "edge_label" in roles and roles["edge_label"] == roles.get("weight"):
        raise InputError(
            f"edge_label: {table.title(roles['weight'])!r} is also the weight, which would give "
            "the labels away. Set `weight: false`."
        )
