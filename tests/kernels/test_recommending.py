"""The kernels behind the recommenders, each against its definition."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from graphchorus.kernels.chains import add_rows, entries
from graphchorus.kernels.evidence import joining_nodes
from graphchorus.kernels.least_squares import improve_factors, neighbour_systems
from graphchorus.kernels.likeness import BY_LINKS, likeness_by_links, likeness_by_vectors
from graphchorus.kernels.top_columns import top_columns
from graphchorus.methods.scorers._recommender import for_kernels
from graphchorus.methods.vectors import unit_rows
from tests.graphs import random_graph

RNG = np.random.default_rng(0)
X = sparse.random_array((30, 20), density=0.2, rng=RNG, dtype=np.float32, format="csr")
GRAPH = random_graph(30, 60)
A = GRAPH.adjacency.toarray()
PAIRS = np.argwhere(~np.eye(30, dtype=bool)).copy()
ROWS = for_kernels(GRAPH.adjacency)[:2]


def test_a_chain_gives_the_rows_and_entries_of_the_product_even_where_sums_cancel():
    signed = X.T.tocsr()
    signed.data = RNG.choice(np.float32([-1, 0, 1]), X.nnz)
    first, second, rows = for_kernels(X.sign()), for_kernels(signed), np.array([4, 0, 29])
    product, table = (X.sign() @ signed @ X).toarray(), np.ones((3, 20), np.float32)
    add_rows(first, second, for_kernels(X), rows, table)
    assert_allclose(table, 1 + product[rows], atol=1e-5)
    cells = np.argwhere(np.ones((30, 20))).copy()
    assert_allclose(entries(first, second, for_kernels(X.T), 30, cells), product.ravel(), atol=1e-5)


def test_top_columns_are_those_of_a_sort_by_value_and_then_by_key():
    table = RNG.integers(6, size=(5, 200)).astype(np.float32)
    table[0, 3:] = table[1, ::2] = -np.inf
    rows, columns = (RNG.integers(2**64, size=n, dtype=np.uint64) for n in table.shape)
    expected = np.lexsort([np.outer(rows, columns), table])[:, ::-1][:, :50]
    expected[0, 3:] = -1
    assert_array_equal(top_columns(table, 50, rows, columns), expected)


@pytest.mark.parametrize("size", [4, 25])
def test_a_columns_system_is_that_of_its_best_neighbours(size):
    g, merit = (X.T @ X).toarray(), RNG.random(20, np.float32)
    found = neighbour_systems(for_kernels(X), for_kernels(X.T), np.arange(20), merit, size)
    for i, (chosen, gram, side) in enumerate(zip(*found, strict=True)):
        merits, near = g[i] * merit * (np.arange(20) != i), chosen[chosen >= 0]
        assert set(near) == set(np.argsort(-merits)[: min(size, np.count_nonzero(merits))])
        assert_allclose(gram[: len(near), : len(near)], g[near][:, near], rtol=1e-5)
        assert_allclose(side[: len(near)], g[near, i], rtol=1e-5)


def test_conjugate_gradients_reach_the_weighted_least_squares_solution():
    own, other = (RNG.standard_normal((n, 4), np.float32) for n in X.shape)
    ridge = np.eye(4, dtype=np.float32)
    improve_factors(for_kernels(X), own, other, other.T @ other + ridge, np.arange(30), 6)
    for x, extra in zip(own, X.toarray(), strict=True):
        weighted = other.T * (1 + extra)
        assert_allclose(
            x, np.linalg.solve(weighted @ other + ridge, weighted @ (extra > 0)), atol=1e-4
        )


def test_likeness_by_links_follows_its_definitions():
    d, apart = A.sum(axis=1).clip(min=1), 1 - np.eye(30)
    shared, rare = A @ A * apart, (A / np.sqrt(d)) @ A / np.sqrt(d) * apart
    cosines = shared / np.sqrt(np.outer(d, d))
    for (u, v), found in zip(PAIRS, likeness_by_links(*ROWS, PAIRS, 99), strict=True):
        c, s, r = cosines[u] * A[v], shared[u] * A[v], rare[u] * A[v]
        expected = [c.sum(), c @ c, c.sum() / d[v], (c**3).sum() / (1e-9 + (cosines[u] ** 3).sum())]
        expected += [*np.sort(c)[:-4:-1], s.sum(), (s > 0).sum() / d[v], (s > 1).sum() / d[v]]
        expected += [r.sum(), r @ r, r.max(), (s / (d + 5)).max()]
        assert len(expected) == len(BY_LINKS)
        assert_allclose(found, expected, atol=1e-5)


def test_likeness_by_vectors_follows_its_definitions():
    z = unit_rows(RNG.standard_normal((30, 5), np.float32))
    for (u, v), found in zip(PAIRS, likeness_by_vectors(*ROWS, z, PAIRS, 99), strict=True):
        c, d = z @ z[u] * A[v] * (np.arange(30) != u), max(A[v].sum(), 1)
        best = np.sort(c)[-3:]
        assert_allclose(
            found, [best[-1], best.mean(), c.sum() / d, (c.clip(0) ** 4).sum() / d], atol=1e-5
        )


def test_joining_nodes_are_the_rarest_shared_ones_or_else_the_inner_nodes_of_real_paths():
    pairs, a, d = PAIRS[:, ::-1].copy(), GRAPH.adjacency, GRAPH.degrees
    found = joining_nodes(a.indptr.astype("i4"), a.indices.astype("i4"), pairs, 2)
    for (u, v), count, shared, near, far in zip(pairs, *found, strict=True):
        both = np.flatnonzero(A[u] * A[v])
        assert count == len(both)
        assert shared[shared >= 0].tolist() == sorted(both, key=lambda z: d[z])[:2]
        inner = ~np.isin(np.arange(30), [u, v])
        merits = A[u] * inner * (A @ (A[v] * inner)) / np.sqrt(d.clip(min=1)) * (count == 0)
        assert_allclose(np.where(near >= 0, merits[near], 0), np.sort(merits)[:-3:-1])
        for x, y in zip(near[near >= 0], far[near >= 0], strict=True):
            assert A[x, y] == A[y, v] == 1
            assert d[y] == d[np.flatnonzero(A[x] * A[v] * inner)].min()
