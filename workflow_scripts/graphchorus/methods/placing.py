"""Giving the new nodes of a newer graph their vectors, while those of the old ones stay fixed."""

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.methods.vectors import unit_rows

MOST_STEPS = 10
"""A new node further than this from every old one is not placed."""
MOST_EXAMPLES, DEGREE_KNOTS, PENALTY = 10_000, 12, 0.01


def place_nodes(graph: Graph, vectors: Floats) -> Floats:
    """Each linked node without a vector gets the one that its neighbours and its degree predict.

    The prediction is a ridge regression over the old nodes, as in à la carte embedding (Khodak et
    al., 2018). It leans on the neighbours where vectors show closeness, and on degrees for roles.
    """
    z = graph.from_origin(vectors)
    known = np.asarray(z.any(axis=1))
    guessed = _spread(graph.adjacency, z, known)
    new, old = (
        np.flatnonzero(each & (graph.degrees > 0)) for each in (guessed.any(1) & ~known, known)
    )
    if not len(new) or not len(old):
        return z
    old = generator(0, "placing").permutation(old)[:MOST_EXAMPLES]
    x, lengths = _described(graph, guessed, np.append(old, new)), np.linalg.norm(z[old], axis=1)
    seen, unseen = x[: len(old)], x[len(old) :]
    gram = seen.T @ seen
    # The penalty pulls towards the neighbours' direction, which is right where old nodes are few.
    prior = np.eye(x.shape[1], z.shape[1])
    residuals = z[old] / lengths[:, None] - seen @ prior
    ridge = (1 + PENALTY * np.trace(gram) / len(gram)) * np.eye(len(gram))
    directions = unseen @ (prior + np.linalg.solve(gram + ridge, seen.T @ residuals))
    scales = np.linalg.lstsq(seen[:, z.shape[1] :], np.log(lengths))[0]
    logs = (unseen[:, z.shape[1] :] @ scales).clip(*np.log([lengths.min(), lengths.max()]))
    z[new] = unit_rows(directions) * np.exp(logs)[:, None]
    return z


def _described(graph: Graph, z: Floats, nodes: Ints) -> Floats:
    """The neighbours' mean direction; then the degree and the neighbours', each between knots."""
    a, logs = graph.adjacency[nodes], np.log(graph.degrees.clip(min=1))
    columns = [unit_rows(a @ z)]
    for values in (logs[nodes], a.astype(bool) @ logs / graph.degrees[nodes]):
        knots = np.unique(np.quantile(values, np.linspace(0, 1, DEGREE_KNOTS)))
        columns += [np.interp(values, knots, row)[:, None] for row in np.eye(len(knots))]
    return np.hstack(columns)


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
