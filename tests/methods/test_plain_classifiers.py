"""The classifiers that need no torch: two controls and the boosted trees."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from graphchorus.contract.trials import with_words
from graphchorus.graph.features import own_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.classifiers import boosted_nodes
from graphchorus.methods.classifiers._descriptions import label_columns, place_columns
from graphchorus.methods.classifiers.boosted_nodes import BoostedNodes
from graphchorus.methods.classifiers.features_only import FeaturesOnly, regress
from graphchorus.methods.classifiers.label_propagation import LabelPropagation
from graphchorus.methods.propagation import neighbour_means, normalised_adjacency
from tests.graphs import community_graph, random_graph

PLAIN, COMMUNITY = community_graph()
GRAPH = with_words(PLAIN, COMMUNITY)
NODES = np.arange(GRAPH.n_nodes)
TRAIN, VALID, UNSEEN = NODES[::2], NODES[1::4], NODES[3::4]
MEMBERSHIP = np.eye(4, dtype=bool)[COMMUNITY]
OVERLAPPING = MEMBERSHIP | np.roll(MEMBERSHIP, 1, axis=1)

every_method = pytest.mark.parametrize(
    "method", [FeaturesOnly(), LabelPropagation(), BoostedNodes(trees=60)], ids=lambda m: m.name()
)
pytestmark = pytest.mark.filterwarnings("error")


def classify(method, graph=GRAPH, membership=MEMBERSHIP, train=TRAIN, valid=VALID):
    context = Context(np.random.default_rng(0), labels=KnownLabels.of(membership, train, valid))
    return method.fit(graph, context)["scores"]


def accuracy(scores, classes=COMMUNITY):
    return np.mean(scores[UNSEEN].argmax(axis=1) == classes[UNSEEN])


@every_method
@pytest.mark.parametrize("valid", [VALID, VALID[:0]], ids=["validated", "unvalidated"])
def test_a_node_can_have_several_classes(method, valid):
    graph = replace(PLAIN, features=sparse.csr_array(MEMBERSHIP, dtype="f4"))
    scores = classify(method, graph, OVERLAPPING, valid=valid)
    assert np.mean((scores > 0.5)[UNSEEN] == OVERLAPPING[UNSEEN]) > 0.95


@every_method
def test_one_training_node_and_no_edges_are_enough_to_answer(method):
    scores = classify(method, GRAPH.without(GRAPH.edges), train=TRAIN[:1])
    assert_allclose(scores.sum(axis=1), 1, rtol=1e-5)
    assert not scores.argmax(axis=1).any()


def test_the_regression_is_scikit_learns():
    x = sparse.hstack([own_features(GRAPH), np.ones((len(NODES), 1))], "csr")
    model = LogisticRegression(C=2, fit_intercept=False, tol=1e-8).fit(x[TRAIN], COMMUNITY[TRAIN])
    ours = regress(x, Labelled(TRAIN, MEMBERSHIP[TRAIN]), penalty=0.5)
    assert_allclose(ours, model.coef_.T, atol=2e-2)


def test_features_only_ignores_the_edges_and_needs_features():
    assert_array_equal(
        classify(FeaturesOnly()), classify(FeaturesOnly(), GRAPH.without(GRAPH.edges))
    )
    assert "needs node features" in FeaturesOnly().obstacle(GraphStats(10, 20, 5))
    assert FeaturesOnly().obstacle(GraphStats(10, 20, 5, features=1)) is None


def test_label_propagation_solves_its_equation_and_unreached_nodes_get_the_shares():
    graph = random_graph(240, 200, weighted=True)
    y = MEMBERSHIP * np.isin(NODES, TRAIN[:100])[:, None]
    f = np.linalg.solve(np.eye(240) - 0.9 * normalised_adjacency(graph).toarray(), y)
    scores = classify(LabelPropagation(steps=200), graph, train=TRAIN[:100], valid=VALID[:0])
    reached = f.sum(axis=1) > 1e-12
    assert_allclose(scores[reached], (f[reached].T / f[reached].sum(axis=1)).T, atol=1e-5)
    assert 0 < (~reached).sum() == np.isclose(scores, [0.3, 0.3, 0.3, 0.1]).all(axis=1).sum()


def test_a_nodes_place_is_described_as_networkx_does():
    graph = random_graph(60, 150)
    twin = nx.from_scipy_sparse_array(graph.adjacency)
    columns = place_columns(graph, neighbour_means(graph)).T
    assert_allclose(columns[1], list(nx.clustering(twin).values()), rtol=1e-6)
    assert_array_equal(columns[2], list(nx.core_number(twin).values()))
    assert_array_equal(columns[8], [max(graph.degrees[list(twin[u])], default=0) for u in twin])


@pytest.mark.parametrize("row", [0, 57])
def test_a_training_nodes_label_reaches_other_rows_but_never_its_own(row):
    changed = MEMBERSHIP[TRAIN]
    changed[row] = np.roll(changed[row], 1)
    before, after = (
        label_columns(
            neighbour_means(GRAPH),
            own_features(GRAPH),
            Labelled(TRAIN, membership),
            np.random.default_rng(0),
        )[0]
        for membership in (MEMBERSHIP[TRAIN], changed)
    )
    assert before[TRAIN[row]].tobytes() == after[TRAIN[row]].tobytes()
    assert (before != after).any(axis=(0, 1)).all()


def test_the_trees_learn_that_unlike_attracts_where_propagation_is_misled():
    u, v = np.triu_indices(240, 1)
    linked = (COMMUNITY[u] ^ COMMUNITY[v] == 1) & (np.random.default_rng(0).random(len(u)) < 0.15)
    graph = Graph.from_pairs(240, np.column_stack([u, v])[linked])
    assert accuracy(classify(BoostedNodes(trees=60), graph)) > 0.9
    assert accuracy(classify(LabelPropagation(), graph)) < 0.3


def test_the_trees_see_the_direction_of_edges():
    graph = random_graph(240, 1500, directed=True)
    outward, inward = (np.bincount(ends, minlength=240) for ends in graph.edges.T)
    classes = (inward > outward).astype(int)
    scores = classify(BoostedNodes(trees=100), graph, np.eye(2, dtype=bool)[classes])
    assert accuracy(scores, classes) > 0.85


def test_the_trees_still_learn_from_a_sample_of_the_rows(monkeypatch):
    monkeypatch.setattr(boosted_nodes, "MOST_ROWS", 4 * 70)
    assert accuracy(classify(BoostedNodes(trees=60))) > 0.9
