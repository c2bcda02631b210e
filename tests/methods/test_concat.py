import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.graph.graph import Graph
from graphchorus.methods.propagation import normalised_adjacency
from tests.graphs import random_graph
from tests.methods.embedding import embed


def test_concat_joins_the_three_embeddings_of_the_paper_in_order():
    graph = random_graph()
    members = [embed(graph, name, seed=3) for name in ("deepwalk", "node2vec", "line")]
    assert_array_equal(embed(graph, "concat", seed=3), np.hstack(members))


def test_smoothing_multiplies_twice_by_the_normalised_adjacency():
    graph = random_graph(40, 50, weighted=True)
    members = [{"method": "line", "dimensions": 6}, {"method": "deepwalk", "dimensions": 5}]
    looped = graph.adjacency.toarray() / np.median(graph.weights) + np.eye(40)
    a_hat = looped / np.sqrt(np.outer(looped.sum(axis=1), looped.sum(axis=1)))
    expected = a_hat @ a_hat @ embed(graph, "concat", members=members)
    assert_allclose(embed(graph, "smoothed_concat", members=members), expected, atol=1e-6)


def test_the_normalised_adjacency_matches_the_worked_example_of_the_paper():
    two_leaves_and_a_loner = Graph.from_pairs(4, [(0, 1), (0, 2)])
    link = 1 / np.sqrt(6)
    expected = [[1 / 3, link, link, 0], [link, 1 / 2, 0, 0], [link, 0, 1 / 2, 0], [0, 0, 0, 1]]
    assert_allclose(normalised_adjacency(two_leaves_and_a_loner).toarray(), expected)
