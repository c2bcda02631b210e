import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.graph.graph import Graph
from graphchorus.methods.embedders._layers import Layers, degree_order
from graphchorus.methods.vectors import unit_rows
from tests.graphs import random_graph
from tests.kernels.plain_struc2vec import plain_distances, rings
from tests.methods.embedding import embed

both_walks = pytest.mark.parametrize("multilayer", [False, True])
HALF = np.log(2)
TRIANGLE = Layers(
    peers=np.array([[1, 2], [0, 2], [0, 1]]),
    distances=np.array(
        [
            [[0, HALF], [0, HALF], [HALF, HALF]],
            [[5000, np.inf], [5000, np.inf], [np.inf, np.inf]],
        ]
    ),
)
"""In layer 0, the edge 0–1 weighs 1 and the others ½. Layer 1 has only 0–1, which weighs e⁻⁵⁰⁰⁰."""


def test_steps_follow_the_weights_even_where_those_round_to_zero():
    assert_allclose(TRIANGLE.steps(0), [[2 / 3, 1 / 3], [2 / 3, 1 / 3], [1 / 2, 1 / 2]])
    assert_allclose(TRIANGLE.steps(1), [[1, 0], [1, 0], [0, 0]])


def test_edges_heavier_than_the_layers_mean_make_going_up_likelier():
    up = np.log(np.array([1, 1, 0]) + np.e)
    assert_allclose(TRIANGLE.climb(0), up / (up + 1))


def test_aggregation_mixes_in_the_next_layer_and_keeps_rows_that_have_none():
    up = np.log(1 + np.e)
    mixed = (np.array([2 / 3, 1 / 3]) + up * np.array([1, 0])) / (up + 1)
    assert_allclose(TRIANGLE.aggregated(), [mixed, mixed, [1 / 2, 1 / 2]])


def test_the_aggregated_graph_equals_its_plain_definition():
    graph, count, reach = random_graph(30, 32), 4, 5
    order = degree_order(graph, np.random.default_rng(0))
    around = {node: rings(graph, node, count) for node in order}
    w = np.zeros((count, 30, 30))
    for i, u in enumerate(order):
        for v in order[i + 1 : i + 1 + reach]:
            w[:, u, v] = w[:, v, u] = np.exp(-np.array(plain_distances(around[u], around[v])))
    expected = np.zeros((30, 30))
    for u in order:
        expected[u] = w[0, u] / w[0, u].sum()
        for below, layer in zip(w, w[1:, u], strict=False):
            if layer.any():
                up = np.log(np.sum(below[u] > below[below > 0].mean()) + np.e)
                expected[u] = (expected[u] + up * layer / layer.sum()) / (up + 1)

    layers = Layers.of(graph, count, 1, np.random.default_rng(0))
    found = np.zeros((30, 30))
    np.add.at(found, (np.arange(30)[:, None], layers.peers), layers.aggregated())
    assert_allclose(found, expected)


def test_chance_and_not_numbering_orders_nodes_of_equal_degree():
    star = Graph.from_pairs(401, [(0, leaf) for leaf in range(1, 401)])
    *leaves, hub = degree_order(star, np.random.default_rng(0))
    assert hub == 0
    assert abs(np.corrcoef(leaves, np.arange(400))[0, 1]) < 0.15


@both_walks
def test_nodes_in_separate_components_are_closest_to_their_own_role(multilayer):
    # Nodes 1, 2 and 3 have the same degree, so only their rings set node 3 apart.
    kite = np.array([(0, 1), (0, 2), (0, 3), (1, 2), (3, 4)])
    graph = Graph.from_pairs(100, np.concatenate([kite + 5 * k for k in range(20)]))
    roles = np.tile([0, 1, 1, 2, 3], 20)
    z = unit_rows(embed(graph, "struc2vec", multilayer=multilayer))
    nearest = (z @ z.T - 2 * np.eye(100)).argmax(axis=1)
    assert np.mean(roles[nearest] == roles) > 0.95


@both_walks
@pytest.mark.parametrize("edges", [[], [(1, 3)], [(0, 1), (1, 2)]])
def test_exactly_the_isolated_nodes_get_zeros(edges, multilayer):
    graph = Graph.from_pairs(5, edges)
    vectors = embed(graph, "struc2vec", multilayer=multilayer)
    assert vectors.shape == (5, 32)
    assert_array_equal(vectors.any(axis=1), graph.degrees > 0)


@both_walks
def test_the_seed_and_not_the_weights_decides_the_vectors(multilayer):
    weighted = random_graph(weighted=True)
    vectors = embed(weighted, "struc2vec", multilayer=multilayer)
    assert_array_equal(
        embed(weighted.only(weighted.edges), "struc2vec", multilayer=multilayer), vectors
    )
    assert not np.array_equal(embed(weighted, "struc2vec", seed=1, multilayer=multilayer), vectors)


def test_comparing_a_few_nodes_at_a_time_changes_no_distance(monkeypatch):
    def distances():
        return Layers.of(random_graph(), 3, 2, np.random.default_rng(0)).distances

    at_once = distances()
    monkeypatch.setattr("graphchorus.methods.embedders._layers.NODES_PER_CALL", 7)
    assert_array_equal(distances(), at_once)
