"""All that is known about pairs of nodes: structure, and direction and attributes if any."""

from __future__ import annotations

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Floats, Pairs
from graphchorus.graph.features import (
    is_bag_of_words,
    raw_and_fitted_features,
    rows_of_length_one,
    standardise_columns,
)
from graphchorus.graph.graph import Graph
from graphchorus.kernels.short_paths import triads
from graphchorus.methods.low_rank import truncated_svd
from graphchorus.methods.scorers._pair_structure import (
    Columns,
    Limits,
    LowRank,
    Structure,
    products,
)
from graphchorus.methods.vectors import in_batches, unit_rows

TOPICS = 64
MOST_COLUMNS = 16
"""Attributes that the trees see one by one. For a wider table, its leading topics stand in."""


class PairFeatures:
    """Describes pairs on one graph. A pair's values do not depend on the other pairs."""

    def __init__(
        self,
        graph: Graph,
        limits: Limits,
        attributes: Attributes | None,
        rng: np.random.Generator,
    ) -> None:
        self.structure = Structure(graph, limits, rng)
        self.parts: list[Structure | Direction | Resemblance] = [self.structure]
        if graph.directed:
            self.parts.append(Direction(graph, self.structure, rng))
        if attributes is not None:
            self.parts.append(Resemblance(attributes, self.structure))

    def describe(self, pairs: Pairs) -> Columns:
        return {name: x for part in self.parts for name, x in part.describe(pairs).items()}


def as_matrix(columns: Columns) -> Floats:
    """Pairs × features."""
    return np.array(list(columns.values()), np.float32).T


class Direction:
    """What the arrows say about a link from the first end to the second."""

    def __init__(self, graph: Graph, structure: Structure, rng: np.random.Generator) -> None:
        self.graph, self.structure = graph, structure
        arcs = graph.one_way().astype(bool).astype(np.float32)
        # Each neighbour is linked to (0), linked from (1), or both (2).
        self.kinds = (arcs + 2 * arcs.T).sorted_indices().data.astype(np.int8) - 1
        self.low_rank = LowRank(arcs, structure.limits.rank, rng)
        sent, received = arcs.sum(axis=1), arcs.sum(axis=0)
        mutual = sent + received - graph.degrees
        self.nodes = {
            "sent": sent,
            "received": received,
            "answered": (mutual + 0.5) / (sent + 1),
            "answering": (mutual + 0.5) / (received + 1),
        }

    def describe(self, pairs: Pairs) -> Columns:
        (source, target), step = pairs.T, self.structure.step
        closed = triads(step.indptr, step.indices, self.kinds, pairs, self.structure.limits.reach)
        return {
            "reverse": self.graph.has_edges(pairs[:, ::-1]).astype(np.float32),
            "source_is_lesser": self.structure.lesser_first(pairs)[:, 0] == source,
            "sent_by_received": self.nodes["sent"][source] * self.nodes["received"][target],
            **{f"source_{name}": x[source] for name, x in self.nodes.items()},
            **{f"target_{name}": x[target] for name, x in self.nodes.items()},
            **{f"triad_{k}": x for k, x in enumerate(closed.reshape(-1, 9).T)},
            **{f"arc_rebuilt_{k}": self.low_rank.entries(pairs, k) for k in self.low_rank.ranks},
        }


class Attributes(NamedTuple):
    """The nodes' own features, in the forms that pairs are compared in."""

    rows: sparse.csr_array
    """Of length 1: words weighted by their rarity, or a standardised table."""
    topics: Floats
    columns: Floats

    @classmethod
    def of(cls, graph: Graph, basis: Floats) -> Self | None:
        if graph.features is None:
            return None
        x, words = _scaled(graph)
        rows = rows_of_length_one(x).astype(np.float32)
        topics = ((rows if words else x) @ basis).astype(np.float32)
        columns = x.toarray() if x.shape[1] <= MOST_COLUMNS else topics[:, : MOST_COLUMNS // 2]
        return cls(rows.sorted_indices(), unit_rows(topics), columns.astype(np.float32))


def topic_basis(graph: Graph, rng: np.random.Generator) -> Floats:
    """Features × topics."""
    if graph.features is None:
        return np.empty(0)
    x, words = _scaled(graph)
    return truncated_svd(rows_of_length_one(x) if words else x, min(TOPICS, x.shape[1]), rng)[2]


def _scaled(graph: Graph) -> tuple[sparse.csr_array, bool]:
    """Words weighted by their rarity, or else a standardised table; and which it is."""
    x, fitted = raw_and_fitted_features(graph)
    if not is_bag_of_words(fitted):
        return standardise_columns(x, fitted), False
    rarity = np.log1p(fitted.shape[0] / (fitted > 0).sum(axis=0).clip(min=1))
    return x @ sparse.diags_array(rarity), True


class Resemblance:
    """How alike two nodes' attributes are, and those of their neighbours."""

    def __init__(self, attributes: Attributes, structure: Structure) -> None:
        self.attributes, self.structure = attributes, structure
        self.around = unit_rows(structure.step @ attributes.topics)
        near = unit_rows(attributes.topics + self.around)
        self.region = unit_rows(near + 2 * (structure.step @ near))

    def describe(self, pairs: Pairs) -> Columns:
        pairs, (rows, topics, columns) = self.structure.lesser_first(pairs), self.attributes
        lesser, greater = columns[pairs.T]
        gaps = np.abs(lesser - greater)
        each = np.hstack([lesser, greater, gaps])
        return {
            "attribute_cosine": in_batches(pairs, lambda u, v: (rows[u] * rows[v]).sum(axis=1)),
            "attribute_distance": np.linalg.norm(gaps, axis=1),
            "topic_cosine": products(topics, topics, pairs),
            "lesser_fits_in": products(topics, self.around, pairs),
            "greater_fits_in": products(self.around, topics, pairs),
            "region_cosine": products(self.region, self.region, pairs),
            **{f"attribute_{k}": x for k, x in enumerate(each.T)},
        }
