import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from graphchorus.io.builtin.catalogue import catalogue
from graphchorus.io.builtin.loading import read_builtin


@pytest.fixture(scope="module")
def planted():
    return read_builtin("planted")


@pytest.mark.parametrize("name", ["lesmis", "us_flights", "planted"])
def test_an_embedded_graph_has_the_catalogued_stats(name):
    assert read_builtin(name).stats() == catalogue()[name].stats


def test_lesmis_keeps_its_names_and_weights():
    graph = read_builtin("lesmis")
    valjean, cosette = graph.ids.index("Valjean"), graph.ids.index("Cosette")
    assert graph.adjacency[valjean, cosette] == 31
    assert graph.degrees.argmax() == valjean
    assert graph.weights.sum() == 820


def test_us_flights_counts_both_directions_and_all_airports_of_a_city():
    graph = read_builtin("us_flights")
    ends = graph.ids.index("Atlanta GA"), graph.ids.index("Chicago IL")
    assert graph.adjacency[ends] == 7677 + 7449 + 3256 + 3257
    assert graph.ids[graph.degrees.argmax()] == "Atlanta GA"
    assert graph.weights.sum(dtype=float) == 7_009_604


def test_planted_is_always_the_same(planted):
    again = read_builtin("planted")
    assert_array_equal(again.labels, planted.labels)
    assert_array_equal(again.edges, planted.edges)
    assert (again.features != planted.features).nnz == 0


def test_planted_has_hubs_triangles_and_sparse_binary_words(planted):
    graph = planted
    assert graph.degrees.max() > 10 * np.median(graph.degrees)
    assert nx.average_clustering(nx.Graph(graph.edges.tolist())) > 0.2
    assert set(graph.features.data) == {1}
    assert graph.features.mean() < 0.1


def test_planted_node_numbers_give_nothing_away(planted):
    graph = planted
    nodes = np.arange(graph.n_nodes)
    assert abs(np.corrcoef(nodes, graph.degrees)[0, 1]) < 0.1
    assert abs(np.corrcoef(nodes, planted.labels.argmax(axis=1))[0, 1]) < 0.1
    pairs = np.vstack([graph.edges, np.random.default_rng(0).choice(nodes, (10_000, 2))])
    gaps = np.ptp(pairs, axis=1)
    assert roc_auc_score(graph.has_edges(pairs), gaps) == pytest.approx(0.5, abs=0.03)


def test_planted_links_and_words_together_beat_either_alone(planted):
    graph, topics = planted, planted.labels.argmax(axis=1)
    known = np.concatenate([np.flatnonzero(members)[:20] for members in planted.labels.T])
    identity = sparse.eye_array(graph.n_nodes, format="csr")
    scale = sparse.diags_array((graph.degrees + 1) ** -0.5)
    smooth = scale @ (graph.adjacency + identity) @ scale

    def accuracy(features):
        model = LogisticRegression(C=10).fit(features[known], topics[known])
        return np.delete(model.predict(features) == topics, known).mean()

    words, links = accuracy(graph.features), accuracy(smooth @ smooth)
    both = accuracy(smooth @ smooth @ graph.features)
    assert min(words, links) > 0.4
    assert max(words, links) + 0.05 < both < 0.9
