import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.csgraph import shortest_path

from graphchorus.graph.graph import Graph
from graphchorus.kernels.long_paths import FAR, distances, rooted_pagerank
from graphchorus.kernels.short_paths import COLUMNS, short_paths, triads
from tests.graphs import random_graph


def ordered_pairs(n_nodes):
    return np.argwhere(~np.eye(n_nodes, dtype=bool))


def first_entries(a, count):
    return a * (np.cumsum(a > 0, axis=1) <= count)


def plain_short_paths(weights, u, v, fanout, reach):
    a, others = (weights > 0) * 1.0, np.arange(len(weights)) != u
    d, p = a.sum(axis=1).clip(min=1), weights / weights.sum(axis=1, keepdims=True).clip(min=1e-9)
    cut, cut_p = first_entries(a, fanout), first_entries(p, fanout)
    c, r, p2 = cut[u] @ cut * others, cut[u] / d @ cut * others, cut_p[u] @ cut_p * others
    cosine, read = c / np.sqrt(d[u] * d), first_entries(a, reach)[v]
    shared, two_away = a[u] * read, (c > 0) & (a[u] == 0)
    return {
        "triangles": a[u] @ c / 2,
        "likeness_to_neighbours": a[u] @ cosine / d[u],
        "two_hop_size": two_away.sum(),
        "best_rival": (r * two_away).max(),
        "common_neighbours": shared.sum(),
        "adamic_adar": shared @ (1 / np.log1p(d)),
        "resource_allocation": shared @ (1 / d),
        "rarest_shared": (shared / d).max(),
        "walks_2": shared @ (p[u] * p[v]),
        "cohesion": shared @ ((1 + c) / d),
        "paths_3": read @ c,
        "allocation_3": read @ (r / d),
        "walks_3": read @ (p2 * p[v]),
        "cosines": read @ cosine,
        "squared_cosines": read @ cosine**2,
        "best_cosine": (read * cosine).max(),
        "covered": read @ (c > 0),
    }


@pytest.mark.parametrize(("fanout", "reach"), [(99, 99), (3, 4)], ids=["whole", "cut short"])
@pytest.mark.parametrize("n_edges", [30, 250], ids=["sparse", "dense"])
def test_short_paths_are_entries_of_dense_products(n_edges, fanout, reach):
    a, pairs = random_graph(25, n_edges, weighted=True).adjacency, ordered_pairs(25)
    chances = (a.data / np.repeat(a.sum(axis=1), np.diff(a.indptr))).astype(np.float32)
    found = short_paths(a.indptr, a.indices, chances, pairs, fanout, reach)
    expected = [plain_short_paths(a.toarray(), u, v, fanout, reach) for u, v in pairs]
    assert_allclose(found, [[row[name] for name in COLUMNS] for row in expected], rtol=1e-5)


def test_triads_are_products_of_the_matrices_of_each_kind():
    graph, pairs = random_graph(25, 120), ordered_pairs(25)
    a = graph.adjacency
    kinds = np.random.default_rng(0).integers(3, size=a.nnz, dtype=np.int8)
    of_kind = np.zeros((3, 25, 25))
    of_kind[kinds, *a.tocoo().coords] = 1
    expected = np.einsum("iux,jvx,x->uvij", of_kind, of_kind, graph.degrees**-0.5)[*pairs.T]
    assert_allclose(triads(a.indptr, a.indices, kinds, pairs, 99), expected, rtol=1e-5)
    assert (triads(a.indptr, a.indices, kinds, pairs, 1) > 0).sum(axis=(1, 2)).max() == 1


def test_distances_are_exact_or_given_up_on():
    a, pairs = random_graph(80, 90).adjacency, ordered_pairs(80)
    expected = shortest_path(a, unweighted=True)[*pairs.T].clip(max=FAR)
    assert_array_equal(distances(a.indptr, a.indices, pairs, a.nnz), expected)
    hurried = distances(a.indptr, a.indices, pairs, 12)
    assert_array_equal(hurried[hurried < FAR], expected[hurried < FAR])
    assert 0 < (hurried < FAR).sum() < (expected < FAR).sum()


@pytest.mark.parametrize("tolerance", [1e-6, 1e-2])
def test_rooted_pagerank_is_below_the_exact_one_by_at_most_its_tolerance(tolerance):
    graph, pairs = random_graph(40, 60), ordered_pairs(40)
    a, d, (u, v) = graph.adjacency, graph.degrees, pairs.T
    step = a.toarray() / d.clip(min=1)[:, None]
    visits = np.linalg.inv(np.eye(40) - 0.85 * step)
    found = rooted_pagerank(a.indptr, a.indices, pairs, 0.85, tolerance, 99)
    missed = np.column_stack([visits[u, v] / 0.85, visits[u, u]]) - found
    assert missed.min() > -1e-6
    assert (missed <= tolerance / 0.15 * np.column_stack([d[v], d[u]]) + 1e-6).all()


def test_pagerank_is_not_passed_on_by_a_hub():
    star = Graph.from_pairs(2001, np.column_stack([np.zeros(2000), np.arange(1, 2001)]))
    a = star.adjacency
    found = rooted_pagerank(a.indptr, a.indices, np.array([[1, 2]]), 0.85, 1e-3, 99)
    assert_allclose(found, [[0.85 / 2000, 1]], rtol=1e-6)
