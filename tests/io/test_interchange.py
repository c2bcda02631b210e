from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_equal

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import TEST, TRAIN, UNUSED, VALID, Graph


def example(directed=False):
    graph = nx.MultiDiGraph() if directed else nx.MultiGraph()
    graph.add_node("a", team="red", age=3, name="Al")
    graph.add_node("b", team="blue", age=0.5)
    graph.add_node("alone", age=1)
    graph.add_edge("b", "a", weight=2, day=1, kind="x")
    graph.add_edge("b", "a", weight=3, day=2)
    graph.add_edge("b", 7, day=3, kind="y")
    return Graph.from_networkx(graph, label="team", time="day", edge_label="kind")


def assert_same_graph_and_labels(found, expected):
    assert (found.ids, found.classes) == (expected.ids, expected.classes)
    # These formats hold merged edges, and no rows.
    assert_equal(found.to_arrays(), expected.structure(rows=None).to_arrays())
    assert_equal(found.labels, expected.labels)


def test_networkx_attributes_are_read_like_columns():
    graph = example()
    assert graph.ids == ["7", "a", "alone", "b"]
    assert graph.names == ["7", "Al", "alone", "b"]
    assert graph.edges.tolist() == [[0, 3], [1, 3]]
    assert graph.weights.tolist() == [1, 5]
    assert graph.features.toarray().tolist() == [[1, 1], [3, 0], [1, 0], [0.5, 0]]


def test_nodes_that_would_share_an_id_are_refused():
    with pytest.raises(InputError, match="'1'"):
        Graph.from_networkx(nx.Graph([(1, "1")]))


@pytest.mark.parametrize("directed", [False, True])
def test_a_graph_survives_networkx(directed):
    graph = example(directed)
    back = Graph.from_networkx(graph.to_networkx(), label="label", edge_label="label")
    assert_same_graph_and_labels(back, graph)
    assert_equal((back.names, back.edge_labels), (graph.names, graph.edge_labels))


def test_bipartite_sides_survive_networkx():
    original = nx.bipartite.random_graph(4, 5, 0.3, seed=0)
    graph = Graph.from_networkx(original, bipartite=True)
    assert graph.sides.tolist() == [False] * 4 + [True] * 5
    assert nx.utils.edges_equal(nx.relabel_nodes(graph.to_networkx(), int).edges, original.edges)


@pytest.mark.parametrize("directed", [False, True])
def test_a_graph_survives_pyg(directed):
    graph = replace(example(directed), public_splits=np.array([[UNUSED, TRAIN, TEST, VALID]]))
    data = graph.to_pyg()
    assert data.validate()
    assert data.is_directed() == directed
    assert data.y.tolist() == [-1, 1, -1, 0]
    back = Graph.from_pyg(data)
    assert_same_graph_and_labels(back, graph)
    assert_equal(back.public_splits, graph.public_splits)


@pytest.mark.parametrize(("edges", "directed"), [([[0, 1], [1, 0]], False), ([[0], [1]], True)])
def test_plain_pyg_data_is_directed_unless_mirrored(edges, directed):
    import torch
    from torch_geometric.data import Data

    graph = Graph.from_pyg(Data(edge_index=torch.tensor(edges), num_nodes=3))
    assert (graph.ids, graph.directed) == (["0", "1", "2"], directed)
    assert graph.weights.tolist() == [1]


def test_integer_networkx_vectors_are_features():
    graph = nx.path_graph(2)
    nx.set_node_attributes(graph, {0: np.array([0, 5]), 1: [np.int64(2), 1]}, "x")
    assert Graph.from_networkx(graph).features.toarray().tolist() == [[0, 5], [2, 1]]


def from_tensors(**arrays):
    import torch
    from torch_geometric.data import Data

    arrays["edge_index"] = [[0, 1], [1, 0]]
    return Graph.from_pyg(Data(num_nodes=3, **{k: torch.tensor(v) for k, v in arrays.items()}))


@pytest.mark.parametrize("key", ["edge_weight", "edge_attr"])
@pytest.mark.parametrize("values", [[1e-9, 9e-9], [[1e-9], [9e-9]]])
def test_one_pyg_number_for_each_edge_is_its_weight_however_small(key, values):
    graph = from_tensors(**{key: values})
    assert graph.directed
    assert graph.weights / 1e-9 == pytest.approx([1, 9])


def test_a_pyg_split_needs_no_validation_mask():
    graph = from_tensors(train_mask=[True, False, False], test_mask=[False, False, True])
    assert graph.public_splits.tolist() == [[TRAIN, UNUSED, TEST]]


@pytest.mark.parametrize(
    ("key", "values"),
    [("x", [1, np.nan, 2]), ("edge_weight", [[1, 2], [3, 4]]), ("edge_attr", [-1, 1])],
)
def test_unusable_pyg_tensors_are_refused_by_name(key, values):
    with pytest.raises(InputError, match=f"^{key}:"):
        from_tensors(**{key: values})
