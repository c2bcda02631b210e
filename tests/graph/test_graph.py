from dataclasses import fields

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from graphchorus.graph.graph import Graph
from tests.graph.example import full_graph
from tests.graphs import random_graph

ROWS = np.array([[2, 1], [1, 2], [0, 0], [0, 3], [2, 1]])


def test_mirrors_and_repeats_merge_and_loops_go():
    graph = Graph.from_pairs(5, ROWS, np.array([1.0, 2, 4, 8, 16]))
    assert graph.edges.tolist() == [[0, 3], [1, 2]]
    assert graph.weights.tolist() == [8, 19]
    assert graph.degrees.tolist() == [1, 1, 1, 1, 0]
    assert Graph.from_pairs(5, ROWS).weights.tolist() == [1, 1]


def test_a_directed_graph_keeps_a_pair_apart_from_its_mirror():
    graph = Graph.from_pairs(5, ROWS, directed=True)
    assert graph.has_edges(np.array([[0, 3], [3, 0], [4, 4]])).tolist() == [True, False, False]
    assert graph.without(np.array([[2, 1]])).edges.tolist() == [[0, 3], [1, 2]]


def test_including_pairs_keeps_the_weights_of_those_already_there():
    graph = Graph.from_pairs(4, np.array([[1, 2]]), np.array([5.0]))
    grown = graph.including(np.array([[2, 1], [3, 0], [0, 3]]))
    assert (grown.edges.tolist(), grown.weights.tolist()) == ([[0, 3], [1, 2]], [1, 5])


def test_a_graph_survives_its_arrays():
    features = sparse.random_array((60, 5), density=0.3, format="csr", rng=0)
    graph = random_graph(weighted=True, directed=True, features=features)
    restored = Graph.from_arrays(graph.to_arrays())
    assert restored.directed
    assert_array_equal(restored.adjacency.toarray(), graph.adjacency.toarray())
    assert_array_equal(restored.features.toarray(), features.toarray())


@pytest.mark.parametrize(
    "hide",
    [Graph.structure, lambda graph: graph.before(3), lambda graph: graph.without([[0, 2]])],
    ids=["structure", "before", "without"],
)
def test_a_visible_graph_keeps_what_describes_its_nodes_but_no_id_name_or_label(hide):
    visible, bare = hide(full_graph()), Graph.from_pairs(4, [])
    names = [each.name for each in fields(Graph)]
    held = {name for name in names if repr(getattr(visible, name)) != repr(getattr(bare, name))}
    assert held == {
        "edges",
        "weights",
        "rows",
        "features",
        "sides",
        "node_types",
        "activity",
        "compress_weights",
    }


def test_hiding_an_edge_hides_all_its_rows_whichever_way_they_run():
    whole = full_graph()
    assert whole.degrees.tolist() == [1, 2, 2, 1]
    visible = whole.without(np.array([[2, 0]]))
    assert visible.edges.tolist() == visible.rows.pairs.tolist() == [[1, 2], [1, 3]]
    assert visible.weights.tolist() == visible.rows.weights.tolist() == [2, 4]
    assert (visible.rows.times.tolist(), visible.rows.relations.tolist()) == ([2, 3], [1, 1])
    assert visible.degrees.tolist() == [0, 2, 1, 1]


def test_hiding_a_directed_edge_leaves_the_rows_of_its_mirror():
    visible = full_graph(directed=True).without(np.array([[2, 0]]))
    assert visible.edges.tolist() == visible.rows.pairs.tolist() == [[0, 2], [1, 2], [1, 3]]


def test_rows_from_a_time_on_leave_neither_an_edge_nor_a_weight():
    whole = full_graph()
    assert whole.weights.tolist() == [8, 2, 4]
    visible = whole.before(3)
    assert visible.edges.tolist() == visible.rows.pairs.tolist() == [[0, 2], [1, 2]]
    assert visible.weights.tolist() == visible.rows.weights.tolist() == [1, 2]
    assert (visible.rows.times.tolist(), visible.rows.relations.tolist()) == ([1, 2], [0, 1])


def test_a_subgraph_renumbers_its_nodes_with_their_edges_rows_and_features():
    part = full_graph().subgraph(np.array([3, 2, 1]))
    assert (part.edges.tolist(), part.weights.tolist()) == ([[0, 2], [1, 2]], [4, 2])
    assert (part.rows.pairs.tolist(), part.rows.times.tolist()) == ([[2, 1], [2, 0]], [2, 3])
    assert part.features.toarray().tolist() == [[3, 4, 0], [0, 0, 0], [0, 2, 0]]
    assert (part.sides.tolist(), part.ids, part.labels) == ([True, True, False], [], None)
