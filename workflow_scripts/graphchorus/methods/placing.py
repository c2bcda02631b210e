"""Giving the new nodes of a newer graph their vectors, while those of the old ones stay fixed."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from graphchorus.common.arrays import Bools, Floats

if TYPE_CHECKING:
    from scipy import sparse

    from graphchorus.graph.graph import Graph

MOST_STEPS = 10
"""A new node further than this from every old one is not placed."""


def place_nodes(graph: Graph, vectors: Floats) -> Floats:
    """A linked node without a vector gets its neighbours' mean direction, at their mean length."""
    z = graph.from_origin(vectors)
    lengths = np.linalg.norm(z, axis=1, keepdims=True)
    known = lengths[:, 0] > 0
    spread = _spread(graph.adjacency, np.hstack([z, lengths]), known)[~known]
    reached = np.linalg.norm(spread[:, :-1], axis=1, keepdims=True)
    z[~known] = spread[:, :-1] * spread[:, -1:] / np.where(reached > 0, reached, 1)
    return z


def place_edges(graph: Graph, vectors: Floats, node_vectors: Floats) -> Floats:
    """An old edge keeps its vector, and a new one gets the mean of its ends'."""
    assert graph.origin is not None
    assert graph.origin_nodes is not None
    ends, z = graph.origin_nodes[graph.edges], node_vectors[graph.edges].mean(axis=1)
    old = (ends >= 0).all(axis=1) & graph.origin.has_edges(ends.clip(min=0))
    codes = graph.origin.encode(graph.origin.edges)
    z[old] = vectors[np.searchsorted(codes, graph.origin.encode(ends[old]))]
    return np.asarray(z)


def spread_scores(graph: Graph, scores: Floats) -> Floats:
    """A new node gets its neighbours' mean scores or, out of their reach, everyone's."""
    assert graph.origin_nodes is not None
    rows = graph.from_origin(scores, scores.mean(axis=0))
    return _spread(graph.adjacency, rows, graph.origin_nodes >= 0)


def _spread(a: sparse.csr_array, rows: Floats, known: Bools) -> Floats:
    """Step by step, give each other node the weighted mean of its neighbours that have a row."""
    rows, known = rows.copy(), known.copy()
    for _ in range(MOST_STEPS):
        if not len(nodes := np.flatnonzero(~known & (a @ known > 0))):
            break
        weights = a[nodes][:, known]
        rows[nodes] = weights @ rows[known] / weights.sum(axis=1)[:, None]
        known[nodes] = True
    return rows
