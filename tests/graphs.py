"""Small seeded graphs for tests."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from graphchorus.graph.graph import Graph
from graphchorus.graph.rows import Rows


def random_graph(n_nodes=60, n_edges=200, seed=0, weighted=False, **fields):
    """Exactly `n_edges` uniform edges; some nodes may be isolated."""
    rng = np.random.default_rng(seed)
    pairs = np.column_stack(np.triu_indices(n_nodes, 1))
    if fields.get("directed"):
        pairs = np.concatenate([pairs, pairs[:, ::-1]])
    weights = rng.uniform(0.2, 5, n_edges) if weighted else None
    return Graph.from_pairs(n_nodes, rng.choice(pairs, n_edges, replace=False), weights, **fields)


def community_graph(n_nodes=240, n_classes=4, inside=0.15, across=0.005, seed=0, **fields):
    """A graph numbered along its planted communities, and each node's community."""
    rng = np.random.default_rng(seed)
    community = np.arange(n_nodes) * n_classes // n_nodes
    u, v = np.triu_indices(n_nodes, 1)
    linked = rng.random(len(u)) < np.where(community[u] == community[v], inside, across)
    return Graph.from_pairs(n_nodes, np.column_stack([u, v])[linked], **fields), community


def weighted_clique():
    """Every pair is linked, so only the weights show its two communities."""
    clique, community = community_graph(40, 2, inside=1, across=1)
    u, v = community[clique.edges.T]
    return replace(clique, weights=np.where(u == v, 30.0, 1.0)), community


def hub_graph(n_nodes, n_classes=4, seed=0):
    """Nearly 4 edges a node, with degrees on a power law of exponent 2.5, and each node's class.

    Three edges in five stay within a community of about 50 nodes of one class.
    """
    rng = np.random.default_rng(seed)
    fame = rng.permutation(np.arange(0.5, n_nodes) ** (-2 / 3))
    u, v = rng.choice(n_nodes, (2, 4 * n_nodes), p=fame / fame.sum())
    local = rng.random(len(u)) < 0.6
    u[local] = rng.integers(n_nodes, size=local.sum())
    v[local] = (u[local] // 50 * 50 + rng.integers(50, size=local.sum())) % n_nodes
    numbers = rng.permutation(n_nodes)
    classes = np.argsort(numbers) // 50 % n_classes
    return Graph.from_pairs(n_nodes, numbers[np.column_stack([u, v])]), classes


def with_topics(graph, classes, n_words, seed=0):
    """Twenty words a node, of which about a fifth are chosen by its class."""
    rng, n_classes = np.random.default_rng(seed), classes.max() + 1
    rows = np.repeat(np.arange(graph.n_nodes), 20)
    topics = np.where(rng.random(len(rows)) < 0.2, classes[rows], rng.choice(n_classes, len(rows)))
    words = rng.integers(n_words // n_classes, size=len(rows)) * n_classes + topics
    bags = sparse.csr_array((np.ones(len(rows), bool), (rows, words)), (graph.n_nodes, n_words))
    return replace(graph, features=bags.astype(np.float32))


def bipartite_graph(n_first=20, n_second=30, n_edges=150, seed=0):
    codes = np.random.default_rng(seed).choice(n_first * n_second, n_edges, replace=False)
    pairs = np.column_stack([codes // n_second, n_first + codes % n_second])
    n_nodes = n_first + n_second
    return Graph.from_pairs(n_nodes, pairs, sides=np.arange(n_nodes) >= n_first)


def as_graph(graph, **fields):
    """The graph under the ids n0, n1 and so on."""
    return replace(graph, ids=[f"n{k}" for k in range(graph.n_nodes)], **fields)


def typed_graph(n_nodes, triples, directed=True):
    """From rows of source, target and relation."""
    triples = triples[triples[:, 0] != triples[:, 1]]
    bare = Graph.from_pairs(n_nodes, np.empty(0, int), directed=directed)
    return bare.of_rows(Rows(triples[:, :2].copy(), relations=triples[:, 2].copy()))
