from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.graph.graph import Graph
from graphchorus.kernels.structural_distances import structural_distances, warping_distance
from tests.graphs import random_graph
from tests.kernels.plain_struc2vec import plain_distances, plain_warping, rings


def runs(*rows):
    return np.array(rows, np.float64)


def distances(graph, order, reach, layers):
    a = graph.adjacency
    return structural_distances(a.indptr, a.indices, np.asarray(order), reach, layers)


def test_matching_two_runs_costs_their_excess_ratio_times_the_larger_count():
    assert warping_distance(runs((2, 3)), runs((5, 4))) == (5 / 2 - 1) * 4


def test_warping_takes_the_cheapest_alignment():
    # 1 meets 1 and 4 meets 4 for free; the five 2s cost 5 beside 1 or 4, and 8 costs 1 beside 4.
    assert warping_distance(runs((1, 1), (2, 5), (4, 1)), runs((1, 1), (4, 1), (8, 1))) == 6


@pytest.mark.parametrize("lengths", [(1, 7), (7, 1), (12, 9)])
def test_warping_equals_its_plain_definition_either_way_round(lengths):
    rng = np.random.default_rng(0)
    a, b = (np.sort(rng.integers(1, 30, (n, 2)), axis=0).astype(np.float64) for n in lengths)
    assert warping_distance(a, b) == warping_distance(b, a) == plain_warping(a, b)


def test_distances_add_up_ring_by_ring_until_a_ring_is_empty():
    path = Graph.from_pairs(3, [(0, 1), (1, 2)])
    found = distances(path, [0, 2, 1], reach=1, layers=4)[:, :, 0]
    assert found[:, 1].tolist() == [0, 0, 0, np.inf]
    assert found[:, 2].tolist() == [1, 1 + 2, np.inf, np.inf]


@pytest.mark.parametrize("n_edges", [30, 120])
def test_distances_equal_their_plain_definition(n_edges):
    graph, reach, layers = random_graph(40, n_edges), 3, 5
    order = np.random.default_rng(0).permutation(np.flatnonzero(graph.degrees))
    around = [rings(graph, node, layers) for node in order]
    expected = np.full((layers, len(order), reach), np.inf)
    for i, j in product(range(len(order)), range(reach)):
        if j < i:
            expected[:, i, j] = plain_distances(around[i], around[i - 1 - j])
    assert_allclose(distances(graph, order, reach, layers), expected)
