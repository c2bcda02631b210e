"""Matching a newer graph to the one that a model was fitted on: its nodes, features and labels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.sentences import sentence_columns, without_sentences
from graphchorus.io.reading.feature_encoding import NodeTable, encoded_like

REFIT_FROM = 0.2
"""The share of new nodes, or of new or lost edges, from which a refit is due."""


class Changes(NamedTuple):
    """How a model's graph differs from the one that it was fitted on."""

    nodes: int
    new_nodes: int
    edges: int
    new_edges: int
    fitted_edges: int
    new_classes: tuple[str, ...] = ()

    @classmethod
    def of(cls, graph: Graph, fitted: Graph) -> "Changes":
        assert graph.origin_nodes is not None
        ends = graph.origin_nodes[graph.edges]
        old = int(fitted.has_edges(ends[(ends >= 0).all(axis=1)]).sum())
        nodes = graph.n_nodes, int((graph.origin_nodes < 0).sum())
        edges = len(ends), len(ends) - old, len(fitted.edges)
        return cls(*nodes, *edges, tuple(graph.classes[len(fitted.classes) :]))

    @property
    def lost_edges(self) -> int:
        return self.fitted_edges - (self.edges - self.new_edges)

    @property
    def refit_due(self) -> bool:
        return bool(self.new_classes) or max(self._shares()) > REFIT_FROM

    def __str__(self) -> str:
        nodes, edges, lost = self._shares()
        said = [
            f"{self.new_nodes:,} of {self.nodes:,} nodes ({nodes:.0%}) and {self.new_edges:,} of "
            f"{self.edges:,} edges ({edges:.0%}) are new since the fit."
        ]
        if self.lost_edges:
            said.append(f"{self.lost_edges:,} of the fitted edges ({lost:.0%}) are gone.")
        if lost > REFIT_FROM and self.new_nodes < self.nodes:
            said.append("A newer graph must hold all its edges, and not only the added ones.")
        if self.new_classes:
            said.append(f"The model cannot predict the new classes {list(self.new_classes[:5])}.")
        due = "A refit is due." if self.refit_due else f"A refit is due at {REFIT_FROM:.0%}."
        return " ".join([*said, due])

    def _shares(self) -> tuple[float, float, float]:
        return (
            self.new_nodes / self.nodes,
            self.new_edges / max(self.edges, 1),
            self.lost_edges / max(self.fitted_edges, 1),
        )


def matched(newer: Graph, fitted: Graph) -> Graph:
    """The newer graph with `fitted` as its origin, and with that one's features and classes.

    An old node that it does not describe keeps the features and the label that it had. Texts for
    a sentence model are not yet among the features.
    """
    _require_same_kind(newer, fitted)
    numbers = {key: number for number, key in enumerate(node_keys(fitted))}
    old = np.array([numbers.get(key, -1) for key in node_keys(newer)], np.int64)
    graph = replace(newer, origin=fitted.structure(), origin_nodes=old, node_table=None)
    newer, fitted = without_sentences(newer)[0], without_sentences(fitted)[0]
    described = np.full(
        graph.n_nodes, newer.features is not None or newer.labelled.any() or bool(newer.texts)
    )
    if isinstance(newer.node_table, NodeTable):
        described = np.isin(np.arange(graph.n_nodes), newer.node_table.nodes)
    given_ids = newer.given_ids
    if fitted.given_ids and not given_ids:
        given_ids = _ids_like(newer.ids, old, fitted.given_ids)
    classes = list(dict.fromkeys([*fitted.classes, *newer.classes])) if fitted.classes else []
    return replace(
        _with_types_of(fitted, _with_relations_of(fitted, graph)),
        given_ids=given_ids,
        features=_features(newer, fitted, old, described),
        feature_names=fitted.feature_names,
        feature_columns=fitted.feature_columns,
        feature_encoding=fitted.feature_encoding,
        texts=_texts(newer, fitted, old, described),
        classes=classes,
        labels=_labels(graph, fitted, classes, described),
        positive=fitted.positive,
        values=_values(graph, fitted, described),
        label_times=_label_times(graph, fitted, described),
        compress_weights=fitted.compress_weights,
    )


def among_names(names: list[str], others: list[str], codes: Ints) -> tuple[list[str], Ints]:
    """All the names, and the `codes` among the `others` as places among those."""
    places = {name: k for k, name in enumerate(dict.fromkeys([*names, *others]))}
    return list(places), np.array([places[name] for name in others], np.int64)[codes]


def _with_relations_of(fitted: Graph, graph: Graph) -> Graph:
    """The fitted relations keep their numbers, and new ones follow."""
    if graph.rows is None or graph.rows.relations is None:
        return graph
    names, relations = among_names(
        fitted.relation_names, graph.relation_names, graph.rows.relations
    )
    return replace(graph, relation_names=names, rows=replace(graph.rows, relations=relations))


def _with_types_of(fitted: Graph, graph: Graph) -> Graph:
    """The same for the types of nodes. An old node without one keeps its own."""
    if fitted.node_types is None:
        return graph
    types = graph.from_origin(np.array(fitted.node_type_names, object)[fitted.node_types], "")
    if graph.node_types is not None:
        given = np.array(graph.node_type_names, object)[graph.node_types]
        types = np.where(given == "", types, given)
    names, codes = among_names(fitted.node_type_names, [*types], np.arange(len(types)))
    return replace(graph, node_types=codes, node_type_names=names)


def node_keys(graph: Graph) -> list[object]:
    return (
        [*graph.ids]
        if graph.sides is None
        else [*zip(graph.sides.tolist(), graph.ids, strict=True)]
    )


def _ids_like(ids: Sequence[str], old: Ints, given: list[object]) -> list[object]:
    """A file's ids are text, where the model's were perhaps integers."""
    whole = all(type(each) is int for each in given)

    def new(text: str) -> object:
        return int(text) if whole and text.isdecimal() and str(int(text)) == text else text

    return [given[k] if k >= 0 else new(text) for text, k in zip(ids, old.tolist(), strict=True)]


def _require_same_kind(newer: Graph, fitted: Graph) -> None:
    was, now = ({"directed": g.directed, "bipartite": g.sides is not None} for g in (fitted, newer))
    for key in was:
        if was[key] != now[key]:
            raise InputError(
                f"The model was fitted on a graph that is {'' if was[key] else 'not '}{key}, "
                f"unlike the newer one. Read that with `{key}: {str(was[key]).lower()}`."
            )


def _features(newer: Graph, fitted: Graph, old: Ints, described: Bools) -> sparse.csr_array | None:
    if (before := fitted.features) is None:
        return None
    kept = (old >= 0) & ~described
    if newer.features is None and not (fitted.feature_encoding and newer.node_table):
        kept, now = old >= 0, _usual_row(before)[np.zeros(len(old), int)]
    else:
        now = encoded_like(newer, fitted)
    rows = np.where(kept, len(old) + old, np.arange(len(old)))
    return sparse.vstack([now, before], "csr", np.float32)[rows]


def _texts(newer: Graph, fitted: Graph, old: Ints, described: Bools) -> dict[str, list[str]]:
    found = {}
    for (title, before), like in zip(fitted.texts.items(), sentence_columns(fitted), strict=True):
        texts = np.array([*before, ""], object)[old]
        if isinstance(rows := newer.node_table, NodeTable):
            texts[described] = np.array(rows.texts(rows.place_of(like)), object)[described]
        elif title in newer.texts:
            texts[:] = newer.texts[title]
        found[title] = texts.tolist()
    return found


def _usual_row(x: sparse.csr_array) -> sparse.csr_array:
    """Each column's median, which is 0 in a sparse one."""
    row = np.zeros((1, x.shape[1]), np.float32)
    dense = np.flatnonzero(np.bincount(x.indices, minlength=x.shape[1]) >= x.shape[0] / 2)
    row[0, dense] = np.median(x[:, dense].toarray(), axis=0)
    return sparse.csr_array(row)


def _values(graph: Graph, fitted: Graph, described: Bools) -> Floats | None:
    if fitted.values is None:
        return None
    if graph.labels is not None:
        raise InputError(
            "The model was fitted on numbers, and the newer graph's labels were read as classes. "
            "Read it with `label_kind: values`."
        )
    before = graph.from_origin(fitted.values, np.nan)
    return before if graph.values is None else np.where(described, graph.values, before)


def _label_times(graph: Graph, fitted: Graph, described: Bools) -> Floats | None:
    if fitted.label_times is None:
        return None
    if not graph.timed:
        raise InputError(
            "The model was fitted on a graph with label times, and the newer one's edges have no "
            "times. Read it with `time`."
        )
    before = graph.from_origin(fitted.label_times, np.nan)
    return before if graph.label_times is None else np.where(described, graph.label_times, before)


def _labels(graph: Graph, fitted: Graph, classes: list[str], described: Bools) -> Bools | None:
    if fitted.labels is None:
        return None
    if graph.multi_label and not fitted.multi_label:
        raise InputError(
            "The model was fitted on one label a node, and the newer graph has several."
        )
    labels = np.zeros((graph.n_nodes, len(classes)), bool)
    labels[:, : len(fitted.classes)] = graph.from_origin(fitted.labels)
    if graph.labels is not None:
        labels[described] = False
        places = {name: place for place, name in enumerate(classes)}
        labels[:, [places[name] for name in graph.classes]] |= graph.labels
    return labels
