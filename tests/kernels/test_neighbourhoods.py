import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.graph.graph import Graph
from graphchorus.kernels.neighbourhoods import communities, rows_in_order, sums_and_maxima
from tests.graphs import random_graph


def test_each_row_follows_the_order_and_keeps_its_values():
    a, order = (
        random_graph(weighted=True).adjacency.astype(np.float32),
        np.random.default_rng(0).permutation(60),
    )
    expected = a[:, order].sorted_indices()
    indices, values = rows_in_order(a.indptr, a.indices, a.data, order)
    assert_array_equal(indices, order[expected.indices])
    assert_array_equal(values, expected.data)


def test_sums_and_maxima_are_those_of_the_neighbours():
    a, table = random_graph(60, 50).adjacency, np.random.default_rng(0).random((60, 3), np.float32)
    sums, maxima = sums_and_maxima(a.indptr, a.indices, table)
    assert_allclose(sums, a @ table, rtol=1e-6)
    assert_array_equal(maxima, (a.toarray()[..., None] * table).max(axis=1))


def test_cliques_on_a_ring_get_a_label_each():
    cliques = np.random.default_rng(0).permutation(80).reshape(10, 8)
    inside = cliques[:, np.column_stack(np.triu_indices(8, 1))].reshape(-1, 2)
    ring = np.column_stack([cliques[:, 0], np.roll(cliques[:, 1], 1)])
    a = Graph.from_pairs(80, np.vstack([inside, ring])).adjacency
    labels = communities(a.indptr, a.indices)[cliques]
    assert (labels == labels[:, :1]).all()
    assert len(set(labels[:, 0])) >= 8
