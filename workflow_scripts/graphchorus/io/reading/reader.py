"""From a dataset entry to a graph, with a receipt that accounts for every row and column."""

from dataclasses import replace
from typing import Any

import numpy as np

from graphchorus.common.arrays import Ints
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.heavy_weights import compressed
from graphchorus.io.reading.classes import doubt_classes, read_classes
from graphchorus.io.reading.features import mostly_distinct, read_features
from graphchorus.io.reading.formats import list_edges
from graphchorus.io.reading.listing import Listing
from graphchorus.io.reading.merging import sift_rows
from graphchorus.io.reading.node_index import NodeIndex, index_nodes
from graphchorus.io.reading.node_tables import NodeTable
from graphchorus.io.reading.receipt_data import account, sample, survey
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Table, to_bools
from graphchorus.io.reading.vocabulary import NAME_HEADINGS


def read_files(source: FileSource) -> Graph:
    """Read the user's files, or raise an `InputError` that says what to change."""
    return assemble(list_edges(source), source)


def assemble(listing: Listing, source: FileSource) -> Graph:
    node_index = index_nodes(listing, source)
    graph = _connect(listing, node_index, source)
    if node_index.described is not None:
        return _describe_nodes(graph, node_index.described, node_index.node_of_row, source)
    for key in ("label", "name", "features", "id"):
        if value := getattr(source, key):
            raise InputError(
                f"{key}: got {value!r}, but there is no node table to find it in. Set `nodes`"
                + (", or use `edge_label` for a column of the edges." if key == "label" else ".")
            )
    return graph


def _connect(listing: Listing, node_index: NodeIndex, source: FileSource) -> Graph:
    """The graph with its edges, and nothing yet about its nodes."""
    table = listing.edges
    roles = dict(zip(("source", "target"), listing.ends, strict=True))
    roles |= _find_roles(table, source, "weight", "time", "edge_label")
    if source.weight is None and listing.weight is not None:
        roles["weight"] = listing.weight
    if source.min_weight is not None and "weight" not in roles:
        raise InputError(f"min_weight: {table.path} has no column of weights. Set `weight`.")
    _refuse_shared_columns(table, roles)

    merged_edges = sift_rows(listing, node_index.pairs, roles, source)
    bare = Graph.from_pairs(len(node_index.ids), np.empty(0, int), directed=listing.directed)
    bare = replace(bare, sides=node_index.sides, compress_weights=source.compress_weights)
    graph = bare.of_rows(merged_edges.rows)
    if not len(graph.edges):
        reasons = "".join(
            f"; {count:,} dropped as {why}" for why, count in merged_edges.dropped.items()
        )
        raise InputError(f"{table.path} gives no edge: it lists {len(table):,}{reasons}.")
    if not np.isfinite(graph.weights).all():
        raise InputError(f"{table.path}: repeated weights add up to infinity. Rescale them.")

    receipt: dict[str, Any] = {
        "edges": account(table, roles, {}, {})
        | {
            "dropped": merged_edges.dropped,
            "merged": len(merged_edges.rows.pairs) - len(graph.edges),
        }
        | {"merge": source.merge if "weight" in roles else None},
        "encoding": source.encoding,
        "graph": survey(graph),
        "notes": [*listing.notes, *node_index.notes],
    }
    if compressed(graph) is not graph:
        receipt["notes"].append(
            "The weights are heavy-tailed, so methods get them compressed. "
            "`compress_weights: false` hands them over as read."
        )
    graph = replace(graph, ids=node_index.ids.tolist(), receipt=receipt)
    if "edge_label" not in roles:
        return graph
    owners = np.searchsorted(
        graph.encode(graph.edges), graph.encode(node_index.pairs[merged_edges.kept])
    )
    cells = table[roles["edge_label"]][merged_edges.kept]
    classes, labels = read_classes("edge_label", cells, owners, len(graph.edges), source)
    receipt["edge_classes"] = dict(zip(classes, labels.sum(axis=0).tolist(), strict=True))
    receipt["notes"] += doubt_classes(classes)
    return replace(graph, edge_classes=classes, edge_labels=labels)


def _describe_nodes(graph: Graph, nodes: NodeTable, node_of_row: Ints, source: FileSource) -> Graph:
    """The graph with the labels, names and features of its node table."""
    table, n_nodes, receipt = nodes.table, len(graph.ids), dict(graph.receipt)
    roles = {"id": nodes.id} | _find_roles(table, source, "label", "name")
    if "name" not in roles and (column := _choose_names(table, set(roles.values()))):
        roles["name"] = column
    features = read_features(table, roles, node_of_row, n_nodes, source)
    receipt["notes"] = receipt["notes"] + features.notes

    if "name" in roles:
        names = np.array(graph.ids, object)
        named = to_bools(table[roles["name"]] != "")
        names[node_of_row[named]] = table[roles["name"]][named].tolist()
        graph = replace(graph, names=names.tolist())
    if "label" in roles:
        classes, labels = read_classes("label", table[roles["label"]], node_of_row, n_nodes, source)
        graph = replace(graph, classes=classes, labels=labels)
        receipt["classes"] = dict(zip(classes, labels.sum(axis=0).tolist(), strict=True))
        receipt["unlabelled"] = int((~labels.any(axis=1)).sum())
        receipt["notes"] += doubt_classes(classes)
    if source.nodes is not None or len(table.positions) > 1:
        receipt["nodes"] = account(table, roles, features.used, features.left_out) | {
            "without_row": sample(graph, np.setdiff1d(np.arange(n_nodes), node_of_row)),
            "without_edge": sample(graph, np.setdiff1d(node_of_row, graph.edges)),
        }
    return replace(
        graph,
        features=features.to_matrix(),
        feature_names=features.names,
        feature_columns=[table.title(k) for k in features.used],
        receipt=receipt,
    )


def _find_roles(table: Table, source: FileSource, *keys: str) -> dict[str, int]:
    return {key: table.find(key, column) for key in keys if (column := getattr(source, key))}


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


def _choose_names(table: Table, taken: set[int]) -> int | None:
    """A column headed `name`, or Gephi's `Label` where that holds no classes."""
    for word in (*NAME_HEADINGS, "label"):
        for k, heading in table.headings.items():
            fits = heading.lower().replace(" ", "_") == word and k not in taken
            if fits and (word != "label" or mostly_distinct(table[k])):
                return k
    return None
