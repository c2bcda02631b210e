import numpy as np
from numpy.testing import assert_array_equal
from scipy import sparse

from graphchorus.data.network import Network
from tests.graphs import random_network

ROWS = np.array([[2, 1], [1, 2], [0, 0], [0, 3], [2, 1]])


def test_mirrors_and_repeats_merge_and_loops_go():
    network = Network.from_pairs(5, ROWS, np.array([1.0, 2, 4, 8, 16]))
    assert network.edges.tolist() == [[0, 3], [1, 2]]
    assert network.weights.tolist() == [8, 19]
    assert network.degrees.tolist() == [1, 1, 1, 1, 0]
    assert Network.from_pairs(5, ROWS).weights.tolist() == [1, 1]


def test_a_directed_network_keeps_a_pair_apart_from_its_mirror():
    network = Network.from_pairs(5, ROWS, directed=True)
    assert network.has_edges(np.array([[0, 3], [3, 0], [4, 4]])).tolist() == [True, False, False]
    assert network.without(np.array([[2, 1]])).edges.tolist() == [[0, 3], [1, 2]]


def test_including_pairs_keeps_the_weights_of_those_already_there():
    network = Network.from_pairs(4, np.array([[1, 2]]), np.array([5.0]))
    grown = network.including(np.array([[2, 1], [3, 0], [0, 3]]))
    assert (grown.edges.tolist(), grown.weights.tolist()) == ([[0, 3], [1, 2]], [1, 5])


def test_a_network_survives_its_arrays():
    features = sparse.random_array((60, 5), density=0.3, format="csr", rng=0)
    network = random_network(weighted=True, directed=True, features=features)
    restored = Network.from_arrays(network.to_arrays())
    assert restored.directed
    assert_array_equal(restored.adjacency.toarray(), network.adjacency.toarray())
    assert_array_equal(restored.features.toarray(), features.toarray())
