import numpy as np
from numpy.testing import assert_array_equal
from scipy import sparse

from graphchorus.graph.graph import Graph
from tests.graphs import random_graph

ROWS = np.array([[2, 1], [1, 2], [0, 0], [0, 3], [2, 1]])


def test_mirrors_and_repeats_merge_and_loops_go():
    graph = Graph.from_pairs(5, ROWS, np.array([1.0, 2, 4, 8, 16]))
    assert graph.edges.tolist() == [[0, 3], [1, 2]]
    assert graph.weights.tolist() == [8, 19]
    assert graph.degrees.tolist() == [1, 1, 1, 1, 0]
    assert Graph.from_pairs(5, ROWS).weights.tolist() == [1, 1]


def test_a_directed_network_keeps_a_pair_apart_from_its_mirror():
    graph = Graph.from_pairs(5, ROWS, directed=True)
    assert graph.has_edges(np.array([[0, 3], [3, 0], [4, 4]])).tolist() == [True, False, False]
    assert graph.without(np.array([[2, 1]])).edges.tolist() == [[0, 3], [1, 2]]


def test_including_pairs_keeps_the_weights_of_those_already_there():
    graph = Graph.from_pairs(4, np.array([[1, 2]]), np.array([5.0]))
    grown = graph.including(np.array([[2, 1], [3, 0], [0, 3]]))
    assert (grown.edges.tolist(), grown.weights.tolist()) == ([[0, 3], [1, 2]], [1, 5])


def test_a_network_survives_its_arrays():
    features = sparse.random_array((60, 5), density=0.3, format="csr", rng=0)
    graph = random_graph(weighted=True, directed=True, features=features)
    restored = Graph.from_arrays(graph.to_arrays())
    assert restored.directed
    assert_array_equal(restored.adjacency.toarray(), graph.adjacency.toarray())
    assert_array_equal(restored.features.toarray(), features.toarray())
