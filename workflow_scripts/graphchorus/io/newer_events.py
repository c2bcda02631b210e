"""Adding the latest events of a timed graph to those that a model already has."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.rows import Rows
from graphchorus.io.newer_graphs import among_names, node_keys
from graphchorus.io.times import on_scale_of

_FILLS = {"sides": False, "labels": False, "values": np.nan, "label_times": np.nan, "activity": 0}
"""The arrays with a row for each node, and what a node gets where the model's graph has none."""


def with_earlier_events(newer: Graph, held: Graph) -> Graph:
    """The newer graph, already `matched`, with the `held` events that it does not list.

    One that starts as early and is at least half as long is the whole history, and takes its place.
    """
    if (old := held.rows) is None or old.times is None:
        return newer
    if (new := newer.rows) is None or new.times is None:
        if held.forecasts:
            raise InputError("The model forecasts, so a newer graph needs times. Set `time`.")
        return newer
    times = on_scale_of(old, new.times, new.dated, "The newer graph's times", between_numbers=True)
    kept: dict[str, Any] = {
        name: getattr(old, name) for name in ("dated", "horizon", "by_duration")
    }
    new = replace(new, times=times, **kept)
    if times.min() > old.times.min() or 2 * len(times) < len(old.times):
        places = {key: k for k, key in enumerate(node_keys(newer))}
        numbers = np.array([places.get(key, -1) for key in node_keys(held)])
        absent = np.flatnonzero(numbers < 0)
        numbers[absent] = newer.n_nodes + np.arange(len(absent))
        newer, old = _with_nodes(newer, held, absent), replace(old, pairs=numbers[old.pairs])
        if old.relations is not None and new.relations is not None:
            names, codes = among_names(newer.relation_names, held.relation_names, old.relations)
            newer, old = replace(newer, relation_names=names), replace(old, relations=codes)
        new = _union(newer, old, new)
    merged = newer.of_rows(new)
    if np.array_equal(merged.edges, newer.edges):
        return replace(newer, weights=merged.weights, rows=new)
    return replace(
        newer,
        edges=merged.edges,
        weights=merged.weights,
        rows=new,
        edge_labels=None,
        edge_classes=[],
    )


def _union(graph: Graph, old: Rows, new: Rows) -> Rows:
    """An event that both list counts once, with its newer weight."""
    columns: dict[str, Any] = {}
    for name in ("pairs", "times", "weights", "relations"):
        earlier, later = getattr(old, name), getattr(new, name)
        if (earlier is None) != (later is None):
            raise InputError(
                f"The model's events have {'no ' * (earlier is None)}{name}, unlike the added "
                f"ones. Read those with the same `{name[:-1]}`."
            )
        columns[name] = None if earlier is None else np.concatenate([earlier, later])
    rows = replace(old, **columns)
    events = pd.DataFrame({"pair": graph.encode(rows.pairs), "time": rows.times})
    events["relation"] = 0 if rows.relations is None else rows.relations
    is_new = np.arange(len(events)) >= len(old.pairs)
    events["copy"] = events.groupby([*events, is_new]).cumcount()
    return rows[~events.duplicated(keep="last").to_numpy()]


def _with_nodes(graph: Graph, held: Graph, nodes: Any) -> Graph:
    """These nodes of the held graph follow its own."""

    def then(own: Sequence[Any], theirs: Sequence[Any]) -> list[Any]:
        return [*own, *(theirs[node] for node in nodes.tolist())]

    origin = np.arange(held.n_nodes) if held.origin_nodes is None else held.origin_nodes
    changes: dict[str, Any] = {
        "n_nodes": graph.n_nodes + len(nodes),
        "ids": then(graph.ids, held.ids),
        "origin_nodes": np.append(graph.origin_nodes, origin[nodes]),  # type: ignore[arg-type]
        "texts": {
            k: then(own, held.texts.get(k, [""] * held.n_nodes)) for k, own in graph.texts.items()
        },
    }
    for name in ("given_ids", "names"):
        if getattr(graph, name) or getattr(held, name):
            changes[name] = then(*(getattr(each, name) or each.ids for each in (graph, held)))
    if graph.features is not None and held.features is not None:
        changes["features"] = sparse.vstack([graph.features, held.features[nodes]], "csr")
    for name, fill in _FILLS.items():
        if (own := getattr(graph, name)) is not None:
            added = np.full((len(nodes), *own.shape[1:]), fill, own.dtype)
            if (theirs := getattr(held, name)) is not None:
                shared = (
                    slice(None),
                    *(
                        slice(min(a, b))
                        for a, b in zip(own.shape[1:], theirs.shape[1:], strict=True)
                    ),
                )
                added[shared] = theirs[nodes][shared]
            changes[name] = np.concatenate([own, added])
    if graph.node_types is not None:
        theirs = (
            (held.node_type_names, held.node_types[nodes])
            if held.node_types is not None
            else ([""], np.zeros(len(nodes), int))
        )
        changes["node_type_names"], types = among_names(graph.node_type_names, *theirs)
        changes["node_types"] = np.append(graph.node_types, types)
    return replace(graph, **changes)
