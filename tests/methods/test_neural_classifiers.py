import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from graphchorus.graph.graph import Graph
from graphchorus.methods.classifiers.graph_mlp import GraphMLP
from graphchorus.methods.classifiers.sage import Sage
from graphchorus.methods.classifiers.sage_degree import SageDegree
from graphchorus.methods.discovery import method_class
from tests.graphs import community_graph, with_topics
from tests.marks import needs_gpu
from tests.methods.neural import (
    COMMUNITY,
    GRAPH,
    MEMBERSHIP,
    NODES,
    TRAIN,
    UNSEEN,
    VALID,
    accuracy,
    classify,
    known,
)

GNNS = {name: method_class(name)(epochs=60) for name in ("gcn", "gat", "appnp", "sgc")}
IN_PARTS = {
    f"{name} in parts": method_class(name)(part_size=3000) for name in ("gat", "gcnii", "grand")
}
BATCHED = {
    "mean": Sage(epochs=25),
    "max": Sage(epochs=25, aggregate="max"),
    "degree": SageDegree(epochs=25),
    "graph_mlp": GraphMLP(epochs=25, width=32, learning_rate=0.01),
}
every_gnn, every_batched, every_method = (
    pytest.mark.parametrize("method", methods.values(), ids=methods)
    for methods in (GNNS, BATCHED, GNNS | IN_PARTS | BATCHED)
)
pytestmark = pytest.mark.filterwarnings("error")


@every_gnn
def test_communities_are_found_without_features(method):
    scores, notes = classify(method)
    assert accuracy(scores) > 0.85
    assert_allclose(scores.sum(axis=1), 1, rtol=1e-5)
    assert "neighbours" in notes["features"]


@every_gnn
def test_a_small_column_is_heard_beside_a_huge_one_even_without_edges(method):
    salary = np.random.default_rng(0).uniform(2e4, 9e4, len(NODES))
    table = np.column_stack([salary, COMMUNITY % 2 / 100, COMMUNITY // 2 / 100])
    graph = replace(GRAPH.without(GRAPH.edges), features=sparse.csr_array(table, dtype="f4"))
    assert accuracy(classify(method, graph)[0]) > 0.9


@every_method
def test_the_seed_alone_decides_the_scores(method):
    first, again, other = (classify(method, seed=seed, epochs=3)[0] for seed in (0, 0, 1))
    assert first.tobytes() == again.tobytes() != other.tobytes()


@every_method
def test_weights_matter_just_where_the_method_says_so(method):
    weighted = replace(GRAPH, weights=np.linspace(0.1, 9, len(GRAPH.edges)))
    plain, changed = (classify(method, graph, epochs=3)[0] for graph in (GRAPH, weighted))
    assert np.any(plain != changed) == ("weights" in method.uses)


def test_the_scores_are_those_of_the_epoch_with_the_least_validation_loss():
    misleading = np.where(NODES % 16 == 1, 0, COMMUNITY)
    labels = known(membership=np.eye(4, dtype=bool)[misleading])
    scores, notes = classify(GNNS["gcn"], labels=labels, epochs=500, patience=5, learning_rate=0.1)
    losses = notes["curves"]["valid_loss"]
    assert len(losses) == np.argmin(losses) + 1 + 5 < 500
    assert -np.log(scores[VALID, misleading[VALID]]).mean() == pytest.approx(min(losses), 1e-5)


@every_method
def test_validation_labels_are_never_fitted(method):
    wrong = np.where(np.isin(NODES, VALID)[:, None], MEMBERSHIP[::-1], MEMBERSHIP)
    honest, misled = (
        classify(method, labels=known(membership=m), epochs=3)[1] for m in (MEMBERSHIP, wrong)
    )
    assert honest["curves"]["train_loss"] == misled["curves"]["train_loss"]
    assert honest["curves"]["valid_loss"] != misled["curves"]["valid_loss"]


def test_without_validation_labels_every_epoch_runs():
    scores, notes = classify(GNNS["gcn"], labels=known(valid=VALID[:0]), patience=1)
    assert {name: len(curve) for name, curve in notes["curves"].items()} == {"train_loss": 60}
    assert accuracy(scores) > 0.85


def test_a_class_without_training_nodes_keeps_its_column_and_is_not_predicted():
    scores, _ = classify(GNNS["gcn"], labels=known(train=TRAIN[COMMUNITY[TRAIN] != 3]))
    assert scores.shape == (len(NODES), 4)
    assert set(scores.argmax(axis=1)) == {0, 1, 2}


@every_batched
def test_communities_are_found_without_features_or_validation_labels(method):
    scores, notes = classify(method, labels=known(valid=VALID[:0]), patience=1)
    assert accuracy(scores) > 0.85
    assert_allclose(scores.sum(axis=1), 1, rtol=1e-5)
    assert {name: len(curve) for name, curve in notes["curves"].items()} == {"train_loss": 25}


@every_batched
def test_isolated_nodes_are_classified_by_their_own_features(method):
    table = np.repeat(MEMBERSHIP, 8, axis=1) + np.random.default_rng(0).normal(0, 0.2, (240, 32))
    graph = replace(GRAPH.without(GRAPH.edges), features=sparse.csr_array(table, dtype="f4"))
    assert accuracy(classify(method, graph)[0]) > 0.9


@every_batched
def test_a_node_can_have_several_classes_though_its_batch_shows_just_one(method):
    membership = np.column_stack([MEMBERSHIP, COMMUNITY == 0])
    scores, _ = classify(method, labels=known(membership=membership), batch_size=4)
    assert np.mean((scores[UNSEEN] > 0.5) == membership[UNSEEN]) > 0.9
    assert scores[UNSEEN][COMMUNITY[UNSEEN] == 0].sum(axis=1).mean() > 1.2


def test_a_cap_of_one_is_the_mean_aggregator():
    mean, one, none = (
        classify(method, epochs=2, samples=(4, 3))[0]
        for method in (Sage(), SageDegree(cap=1), SageDegree(cap=0))
    )
    assert_array_equal(one, mean)
    assert not np.allclose(none, mean)


@pytest.mark.parametrize(("cap", "weights"), [(0, [3, 2, 2, 1]), (2, [2, 2, 2, 1])])
def test_a_neighbour_weighs_its_capped_degree(cap, weights):
    graph = Graph.from_pairs(4, [[0, 1], [0, 2], [0, 3], [1, 2]])
    assert SageDegree(cap=cap).importance(graph).tolist() == weights


@every_gnn
@pytest.mark.parametrize("featured", [False, True], ids=["featureless", "words"])
def test_a_graph_in_parts_is_learned_as_well_as_whole(method, featured):
    graph, community = community_graph(1000, 20, inside=0.12, across=0.002)
    classes, nodes = community % 4, np.arange(1000)
    graph = with_topics(graph, classes, 100) if featured else graph
    labels = known(nodes[::5], nodes[:0], np.eye(4, dtype=bool)[classes])
    method = method.model_copy(update={"epochs": 25, "learning_rate": 0.1})
    right = []
    for part_size in (None, 12_500):
        # So short a fit varies by several points between seeds.
        fits = [classify(method, graph, labels, seed, part_size=part_size) for seed in range(3)]
        right.append(np.mean([(s.argmax(axis=1) == classes)[nodes % 5 > 0] for s, _ in fits]))
    assert fits[0][1]["parts"] == 4
    assert right[1] > right[0] - 0.03 > 0.6


@every_batched
def test_communities_are_found_when_a_step_updates_only_its_batchs_inputs(method, monkeypatch):
    dense, _ = classify(method, batch_size=10, epochs=12)
    monkeypatch.setattr("graphchorus.nn.sparse.MANY_COLUMNS", 0)
    lazy, _ = classify(method, batch_size=10, epochs=12)
    assert not np.array_equal(lazy, dense)
    assert accuracy(lazy) > accuracy(dense) - 0.03 > 0.8


@every_method
@needs_gpu
def test_communities_are_found_on_a_gpu(method):
    assert accuracy(classify(method, device="cuda")[0]) > 0.85


def test_all_the_networks_vote_in_el_gnn_silently_and_without_the_slow_imports():
    script = """
import sys
import numpy as np
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.graph import Graph
from graphchorus.methods.registry import Registry
from graphchorus.steps.fits import Fits

members = ["gcn", "gat", "appnp", "sgc", "sage", "sage_degree", "graph_mlp"]
registry = Registry({name: {"epochs": 20} for name in members})
members += [{"method": "sage", "aggregate": "max"}]
spec = registry.spec({"method": "el_gnn", "members": members}, None, "method")
assert "torch" not in sys.modules
triangles = Graph.from_pairs(6, [[0, 1], [1, 2], [0, 2], [3, 4], [4, 5], [3, 5]])
ends = Labelled(np.array([0, 5]), np.eye(2, dtype=bool))
print(Fits(triangles, 0, KnownLabels(ends, ends)).run(spec)["scores"].argmax(axis=1))
print({"torch._dynamo", "torch_geometric", "sympy", "numba"} & set(sys.modules))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("[0 0 0 1 1 1]\nset()\n", "")
