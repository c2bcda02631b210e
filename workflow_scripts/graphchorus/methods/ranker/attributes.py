"""Comparing two nodes by their own features, and by those of the nodes around them."""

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
from graphchorus.kernels.likeness import BY_VECTORS, likeness_by_vectors, products
from graphchorus.methods.low_rank import truncated_svd
from graphchorus.methods.propagation import normalised_adjacency
from graphchorus.methods.ranker.structure import Columns, Degrees
from graphchorus.methods.vectors import in_batches, unit_rows

TOPICS = 64
MOST_COLUMNS = 16
"""Attributes that the trees see one by one. For a wider table, its leading topics stand in."""
MOST_CELLS = 25_000_000
"""Of nodes × features. In a larger table, the topics are propagated in their place."""
STEPS, FANOUT = 3, 64


class Attributes(NamedTuple):
    """The nodes' own features, in the forms that pairs are compared in."""

    rows: sparse.csr_array
    """Of length 1: words weighted by their rarity, or a standardised table."""
    topics: Floats
    columns: Floats
    vectors: Floats
    """The rows in full if they fit, and else the topics."""

    @classmethod
    def of(cls, graph: Graph, basis: Floats) -> Self | None:
        if graph.features is None:
            return None
        x, words = _scaled(graph)
        rows = rows_of_length_one(x).astype(np.float32).sorted_indices()
        topics = ((rows if words else x) @ basis).astype(np.float32)
        columns = x.toarray() if x.shape[1] <= MOST_COLUMNS else topics[:, : MOST_COLUMNS // 2]
        topics, cells = unit_rows(topics), (graph.origin or graph).n_nodes * x.shape[1]
        vectors = rows.toarray() if cells <= MOST_CELLS else topics
        return cls(rows, topics, columns.astype(np.float32), vectors)


def topic_basis(graph: Graph, rng: np.random.Generator) -> Floats:
    """Features × topics."""
    if graph.features is None:
        return np.empty(0)
    x, words = _scaled(graph)
    return truncated_svd(rows_of_length_one(x) if words else x, min(TOPICS, x.shape[1]), rng)[2]


def topics_of(graph: Graph, rng: np.random.Generator) -> Floats:
    """Nodes × topics, in rows of length 1."""
    x, words = _scaled(graph)
    topics = (rows_of_length_one(x) if words else x) @ topic_basis(graph, rng)
    return unit_rows(topics.astype(np.float32))


def _scaled(graph: Graph) -> tuple[sparse.csr_array, bool]:
    """Words weighted by their rarity, or else a standardised table; and which it is."""
    x, fitted = raw_and_fitted_features(graph)
    if not is_bag_of_words(fitted):
        return standardise_columns(x, fitted), False
    rarity = np.log1p(fitted.shape[0] / (fitted > 0).sum(axis=0).clip(min=1))
    return x @ sparse.diags_array(rarity), True


class Resemblance:
    """How alike two nodes' attributes are, as they are and after 1, 2 and 3 steps of averaging."""

    def __init__(self, graph: Graph, degrees: Degrees, attributes: Attributes) -> None:
        self.attributes, self.degrees = attributes, degrees
        self.around = unit_rows(degrees.step @ attributes.topics)
        near = unit_rows(attributes.topics + self.around)
        self.region = unit_rows(near + 2 * (degrees.step @ near))
        self.spread, a = [attributes.vectors], normalised_adjacency(graph).astype(np.float32)
        for _ in range(STEPS):
            self.spread.append(a @ self.spread[-1])
        itself = np.arange(graph.n_nodes).repeat(2).reshape(-1, 2)
        self.lengths = [np.sqrt(products(z, z, itself)).clip(min=1e-9) for z in self.spread]

    def describe(self, pairs: Pairs) -> Columns:
        pairs, (rows, topics, columns, _) = self.degrees.lesser_first(pairs), self.attributes
        (u, v), (lesser, greater) = pairs.T, columns[pairs.T]
        gaps = np.abs(lesser - greater)
        found = {
            "attribute_cosine": in_batches(pairs, lambda u, v: (rows[u] * rows[v]).sum(axis=1)),
            "attribute_distance": np.linalg.norm(gaps, axis=1),
            "topic_cosine": products(topics, topics, pairs),
            "region_cosine": products(self.region, self.region, pairs),
            **{f"attribute_{k}": x for k, x in enumerate(np.hstack([lesser, greater, gaps]).T)},
        }
        for k in range(1, STEPS + 1):
            found[f"product_{k}"] = product = products(self.spread[k], self.spread[k], pairs)
            found[f"cosine_{k}"] = product / (self.lengths[k][u] * self.lengths[k][v])
        step = self.degrees.step
        for end, own in (("lesser", pairs), ("greater", pairs[:, ::-1].copy())):
            found[f"{end}_fits_in"] = products(topics, self.around, own)
            for k in (1, 2):
                product = products(self.spread[0], self.spread[k], own)
                found[f"{end}_fits_in_{k}"] = product / self.lengths[k][own[:, 1]]
            alike = likeness_by_vectors(step.indptr, step.indices, topics, own, FANOUT)
            found |= {f"{end}_topics_{k}": x for k, x in zip(BY_VECTORS, alike.T, strict=True)}
        return found
