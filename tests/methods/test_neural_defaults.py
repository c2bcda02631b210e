"""The neural classifiers' defaults follow the features and the number of labels."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from graphchorus.graph.graph import Graph
from graphchorus.methods.discovery import method_class
from tests.methods.neural import NODES, VALID, classify, known

EPOCHS = dict.fromkeys(["gcn", "gat", "appnp", "sgc", "grand", "gcnii"], 60)
EPOCHS |= dict.fromkeys(["sage", "sage_degree"], 10) | {"graph_mlp": 30}
every_name = pytest.mark.parametrize("name", EPOCHS)


def dense_bags_of_words(n_nodes=400, n_words=300):
    """A node has a third of all words, and one or two neighbours of its class."""
    rng = np.random.default_rng(0)
    classes = np.arange(n_nodes) % 4
    chances = rng.uniform(0.15, 0.55, n_words) + rng.choice([-0.08, 0.08], (4, n_words))
    words = sparse.csr_array(rng.random((n_nodes, n_words)) < chances[classes], dtype=np.float32)
    pairs = np.arange(n_nodes - 4)[:, None] + [0, 4]
    return Graph.from_pairs(n_nodes, pairs, features=words), classes


@every_name
def test_dense_bags_of_words_are_learned(name):
    graph, classes = dense_bags_of_words()
    nodes = np.arange(len(classes))
    labels = known(nodes[:240], nodes[:0], np.eye(4, dtype=bool)[classes])
    scores, _ = classify(method_class(name)(epochs=EPOCHS[name]), graph, labels)
    assert np.mean(scores[240:].argmax(axis=1) == classes[240:]) > 0.95
    assert scores[nodes, classes][240:].mean() > 0.7


@every_name
def test_twice_the_labels_halve_the_default_penalties_but_not_those_given(name):
    labels = known(train=NODES[NODES % 3 > 0], valid=VALID[:0])  # 40 for each class.
    halved = {"weight_decay": 0.0005 if name == "sgc" else 0.00125}
    halved |= {"convolution_decay": 0.005} if name == "gcnii" else {}
    full = {key: 2 * value for key, value in halved.items()}
    default, same, other = (
        classify(method_class(name)(epochs=2, **given), labels=labels)[0]
        for given in ({}, halved, full)
    )
    assert_array_equal(default, same)
    assert not np.array_equal(default, other)


@pytest.mark.parametrize(
    ("n_nodes", "n_labels", "expected"),
    [(5000, 10, 2.5e-3), (5000, 400, 2.5e-4), (5000, 4000, 1e-4), (50_000, 4000, 2.5e-5)],
)
def test_the_default_penalty_has_a_ceiling_and_on_a_small_graph_a_floor(
    n_nodes, n_labels, expected
):
    nodes = np.arange(n_nodes)
    labels = known(nodes[:n_labels], nodes[:0], np.eye(2, dtype=bool)[nodes % 2])
    found = method_class("gcn")().weight_decay_for(Graph.from_pairs(n_nodes, []), labels)
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("given", "n_classes", "width"), [(None, 2, 16), (None, 7, 28), (None, 50, 64), (8, 50, 8)]
)
def test_gcn_widens_with_the_classes(given, n_classes, width):
    model = method_class("gcn")(width=given).model(10, n_classes)
    assert model.first.weight.shape == (10, width)
