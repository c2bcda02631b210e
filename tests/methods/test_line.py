from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.graph.graph import Graph
from tests.graphs import community_graph, random_graph, weighted_clique
from tests.methods.embedding import embed, separation

orders = pytest.mark.parametrize("order", [1, 2, "both"])


@orders
def test_communities_are_found(order):
    graph, community = community_graph()
    # With longer training, so small a graph is learnt edge by edge.
    assert separation(embed(graph, "line", order=order, epochs=100), community) > 0.9


@orders
def test_weights_alone_can_make_communities(order):
    weighted, community = weighted_clique()
    assert separation(embed(weighted, "line", order=order), community) > 0.95


def test_the_first_order_joins_linked_nodes_and_the_second_only_those_with_the_same_neighbours():
    sides = np.arange(100).reshape(10, 2, 5)
    bicliques = Graph.from_pairs(100, [pair for ends in sides for pair in product(*ends)])
    first, second = (embed(bicliques, "line", order=order) for order in (1, 2))
    node, twin, neighbour, stranger = 0, 1, 5, 20
    assert first[node] @ first[neighbour] > 0.9
    assert second[node] @ second[twin] > 0.9
    assert second[node] @ second[neighbour] < second[node] @ second[stranger] + 0.1


def test_both_orders_share_an_odd_width_and_each_has_unit_length():
    vectors = embed(random_graph(), "line", dimensions=9, negatives=2)
    assert vectors.shape == (60, 9)
    for part in np.hsplit(vectors, [5]):
        assert_allclose(np.linalg.norm(part, axis=1), 1, rtol=1e-5)


@orders
def test_exactly_the_isolated_nodes_get_zeros(order):
    for graph in (random_graph(40, 25), random_graph(5, 1), random_graph(5, 0)):
        assert_array_equal(embed(graph, "line", order=order).any(axis=1), graph.degrees > 0)


def test_the_seed_fixes_the_bytes():
    first, again, other = (embed(random_graph(), "line", seed).tobytes() for seed in (0, 0, 1))
    assert first == again != other
