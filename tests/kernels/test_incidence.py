import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.graph.graph import Graph
from graphchorus.kernels.alias import alias_table
from graphchorus.kernels.blocks import zero_table
from graphchorus.kernels.incidence import train_on_incidences
from graphchorus.kernels.negative_sampling import Noise, workspace
from graphchorus.kernels.streams import draw_seeds, new_stream
from graphchorus.methods.embedders._line_graph import line_graph_walker
from tests.graphs import random_graph
from tests.kernels.walking import assert_steps_follow, walk_from_all

HUB_WITH_TAIL = Graph.from_pairs(10, [*((4, leaf) for leaf in range(8)), (7, 8), (8, 9), (0, 1)])


@pytest.mark.parametrize("graph", [random_graph(9, 20, weighted=True), HUB_WITH_TAIL])
def test_steps_follow_the_exact_distribution_of_an_explicit_line_graph(graph):
    edges = list(map(tuple, graph.edges.tolist()))
    line_graph = nx.relabel_nodes(nx.line_graph(nx.Graph(edges)), lambda ends: tuple(sorted(ends)))
    walks = walk_from_all(line_graph_walker(graph), len(edges), 2000, 20)
    assert_steps_follow(walks, nx.to_numpy_array(line_graph, edges))


def test_opposite_arcs_are_joined_once_at_each_end():
    graph = Graph.from_pairs(3, [(0, 1), (1, 0), (1, 2)], directed=True)
    walks = walk_from_all(line_graph_walker(graph), 3, 2000, 20)
    assert_steps_follow(walks, np.array([[0, 2, 1], [2, 0, 1], [1, 1, 0]]))


def test_a_walk_stays_on_an_edge_that_has_no_neighbour():
    walks = walk_from_all(line_graph_walker(Graph.from_pairs(5, [(0, 1), (2, 3), (3, 4)])), 3, 1, 3)
    assert_array_equal(walks, [[0, 0, 0], [1, 2, 1], [2, 1, 2]])


def test_a_walk_depends_on_its_own_seed_alone():
    walk = line_graph_walker(HUB_WITH_TAIL)
    starts, seeds = np.arange(9, dtype=np.int32), draw_seeds(np.random.default_rng(0), 9)
    assert_array_equal(walk(starts, seeds, 30)[4:], walk(starts[4:], seeds[4:], 30))


@pytest.mark.parametrize("uses", [1, 2])
def test_a_source_predicts_the_entries_of_its_row_equally_often_against_the_noise(uses):
    # While all inner products are near zero, each prediction moves an output by ±rate / 2.
    inputs, outputs, draws, rate = zero_table(2, 1), zero_table(6, 1), 30_000, 1e-8
    inputs[:, 0] = 1
    sources, indptr, indices = (np.int32(a) for a in ([1] * draws, [0, 1, 4], [1, 0, 2, 3]))
    noise = Noise(alias_table(np.array([0, 0, 0, 0, 3, 1])), uses)
    work, stream = workspace(1, 2, 1), new_stream(np.random.default_rng(0))
    train_on_incidences(inputs, outputs, sources, indptr, indices, noise, rate, work, stream)
    expected = [1 / 3, 0, 1 / 3, 1 / 3, -1.5, -0.5]
    assert_allclose(outputs[:, 0] / (draws * rate / 2), expected, atol=0.02)
