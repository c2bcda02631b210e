import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from graphchorus.data.labels import KnownLabels, Labelled
from graphchorus.methods.base import Context
from graphchorus.methods.discovery import method_class
from tests.graphs import community_network

NETWORK, COMMUNITY = community_network()
NODES = np.arange(NETWORK.n_nodes)
TRAIN, VALID, UNSEEN = NODES[::8], NODES[1::8], NODES[NODES % 8 > 1]

every_gnn = pytest.mark.parametrize("name", ["gcn", "gat", "appnp", "sgc"])
pytestmark = pytest.mark.filterwarnings("error")


def known(train=TRAIN, valid=VALID, classes=COMMUNITY):
    membership = np.eye(4, dtype=bool)[classes]
    return KnownLabels(Labelled(train, membership[train]), Labelled(valid, membership[valid]))


def classify(name, network=NETWORK, labels=None, seed=0, device="cpu", **settings):
    context = Context(np.random.default_rng(seed), labels=labels or known(), device=device)
    method = method_class(name)(**{"epochs": 60} | settings)
    return method.run(network, context)["scores"], context.notes


def accuracy(scores):
    return np.mean(scores[UNSEEN].argmax(axis=1) == COMMUNITY[UNSEEN])


@every_gnn
def test_communities_are_found_without_features(name):
    scores, notes = classify(name)
    assert accuracy(scores) > 0.85
    assert_allclose(scores.sum(axis=1), 1, rtol=1e-5)
    assert "neighbours" in notes["features"]


@every_gnn
def test_a_small_column_is_heard_beside_a_huge_one_even_without_edges(name):
    salary = np.random.default_rng(0).uniform(2e4, 9e4, len(NODES))
    table = np.column_stack([salary, COMMUNITY % 2 / 100, COMMUNITY // 2 / 100])
    network = replace(NETWORK.without(NETWORK.edges), features=sparse.csr_array(table, dtype="f4"))
    assert accuracy(classify(name, network)[0]) > 0.9


@every_gnn
def test_the_seed_alone_decides_the_scores(name):
    first, again, other = (classify(name, seed=seed, epochs=3)[0] for seed in (0, 0, 1))
    assert first.tobytes() == again.tobytes() != other.tobytes()


@every_gnn
def test_weights_matter_just_where_the_method_says_so(name):
    weighted = replace(NETWORK, weights=np.linspace(0.1, 9, len(NETWORK.edges)))
    plain, changed = (classify(name, network, epochs=3)[0] for network in (NETWORK, weighted))
    assert np.any(plain != changed) == ("weights" in method_class(name).uses)


def test_the_scores_are_those_of_the_epoch_with_the_least_validation_loss():
    misleading = np.where(NODES % 16 == 1, 0, COMMUNITY)
    labels = known(classes=misleading)
    scores, notes = classify("gcn", labels=labels, epochs=500, patience=5, learning_rate=0.1)
    losses = notes["curves"]["valid_loss"]
    assert len(losses) == np.argmin(losses) + 1 + 5 < 500
    assert -np.log(scores[VALID, misleading[VALID]]).mean() == pytest.approx(min(losses), 1e-5)


def test_validation_labels_are_never_fitted():
    _, honest = classify("gcn", epochs=5)
    _, misled = classify("gcn", labels=known(classes=COMMUNITY * (NODES % 8 == 0)), epochs=5)
    assert_array_equal(honest["curves"]["train_loss"], misled["curves"]["train_loss"])


def test_without_validation_labels_every_epoch_runs():
    scores, notes = classify("gcn", labels=known(valid=VALID[:0]), patience=1)
    assert {name: len(curve) for name, curve in notes["curves"].items()} == {"train_loss": 60}
    assert accuracy(scores) > 0.85


def test_a_class_without_training_nodes_keeps_its_column_and_is_not_predicted():
    scores, _ = classify("gcn", labels=known(train=TRAIN[COMMUNITY[TRAIN] != 3]))
    assert scores.shape == (len(NODES), 4)
    assert set(scores.argmax(axis=1)) == {0, 1, 2}


@every_gnn
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_communities_are_found_on_a_gpu(name):
    assert accuracy(classify(name, device="cuda")[0]) > 0.85


def test_a_fit_prints_nothing_and_skips_the_slow_imports():
    script = """
import sys
import numpy as np
from graphchorus.data.labels import KnownLabels, Labelled
from graphchorus.data.network import Network
from graphchorus.methods.recipes import Roster
from graphchorus.methods.running import Runner

roster = Roster({name: {"epochs": 2} for name in ("gcn", "gat", "appnp", "sgc")})
recipe = roster.recipe("el_gnn", None, "method")
assert "torch" not in sys.modules
ends = Labelled(np.array([0, 2]), np.eye(2, dtype=bool))
Runner(Network.from_pairs(3, [[0, 1], [1, 2]]), 0, KnownLabels(ends, ends)).run(recipe)
print({"torch._dynamo", "torch_geometric", "sympy", "numba"} & set(sys.modules))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("set()\n", "")
