"""The promises that every method keeps. Methods are found by discovery, so none escapes."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.metrics import roc_auc_score

from graphchorus.contract import trials
from graphchorus.contract.checks import CHECKS
from graphchorus.contract.trials import N_CLASSES, Trial, auc_of
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.methods.base import Classifier, EdgeClassifier, Embedder, LinkScorer, Regressor
from graphchorus.methods.discovery import method_modules
from graphchorus.methods.registry import Registry
from tests.contract.methods import FORECASTERS, METHODS_IN_ROLES, NARROW, methods_playing, shortened
from tests.graphs import community_graph

SHORT = shortened(epochs=60, patience=20, walks=5, trees=30, max_links=1500, max_nodes=30, **NARROW)
SHORT["complex"] = {"epochs": 8, "dimensions": 16}
SHORT["sage"] = SHORT["sage_degree"] = {"epochs": 20, "width": 32, "batch_size": 40}
REGISTRY = Registry(SHORT)


def every(methods_in_roles):
    specs = [REGISTRY.spec(method, role, "methods") for method, role in methods_in_roles]
    names = [f"{method}-{role.__name__}" for method, role in methods_in_roles]
    return pytest.mark.parametrize("spec", specs, ids=names)


every_method = every(METHODS_IN_ROLES)
every_real_method = every(
    [(m, r) for m, r in METHODS_IN_ROLES if not REGISTRY.method(m, "").control]
)


@cache
def roles():
    """No communities: a node's class is its rank, and nodes link to those of their own rank."""
    rng = np.random.default_rng(5)
    classes = rng.integers(N_CLASSES, size=400)
    u, v = np.triu_indices(400, 1)
    chance = np.where(classes[u] == classes[v], 0.02 * 2.0 ** classes[u], 0.001)
    graph = Graph.from_pairs(400, np.column_stack([u, v])[rng.random(len(u)) < chance])
    return Trial(graph, classes, held_out=0.2)


@cache
def useless_columns():
    graph, classes = community_graph()
    age_and_salary = np.random.default_rng(7).normal([40, 5e4], [10, 1e4], (len(classes), 2))
    features = sparse.csr_array(age_and_salary.astype(np.float32))
    return Trial(replace(graph, features=features), classes, held_out=0.1)


def test_every_method_plays_a_role():
    tried = {*(method for method, _ in METHODS_IN_ROLES), *methods_playing(Regressor), *FORECASTERS}
    assert tried | {*methods_playing(EdgeClassifier)} == set(method_modules())


@every_method
def test_it_passes_the_checks_that_users_methods_get(spec):
    assert [check.__name__ for check in CHECKS if not check(spec)] == []


@every_method
def test_the_unit_of_the_weights_does_not_matter(spec):
    # A power of two rescales floats exactly, so that not even rounding differs.
    assert_allclose(
        trials.untidy(unit=2**-10).scores(spec), trials.untidy().scores(spec), 1e-3, 1e-4
    )


@every(
    [
        (m, Classifier)
        for m in methods_playing(Classifier)
        if "features" in REGISTRY.spec(m, Classifier, "").uses
    ]
)
def test_a_few_useless_columns_do_not_hide_the_communities(spec):
    assert useless_columns().auc(spec) > 0.9


@every_real_method
def test_planted_communities_or_roles_are_found(spec):
    assert trials.communities(False).auc(spec) > 0.6 or roles().auc(spec) > 0.6


def with_twins(graph, nodes):
    """Each of these nodes gains a new twin, which has its features and its neighbours."""
    n, twins = graph.n_nodes, graph.adjacency[nodes].tocoo()
    edges = np.vstack([graph.edges, np.column_stack([n + twins.row, twins.col])])
    like = np.append(np.arange(n), nodes)
    return replace(
        Graph.from_pairs(len(like), edges),
        features=None if graph.features is None else graph.features[like],
        origin=graph,
        origin_nodes=np.append(np.arange(n), [-1] * len(nodes)),
    )


@every_real_method
def test_new_nodes_are_answered_nearly_as_well_as_old_ones_without_training(spec, monkeypatch):
    trial = trials.communities(False)
    trial = trial if trial.auc(spec) > 0.6 else roles()
    links, n = isinstance(spec.method, LinkScorer), trial.whole.n_nodes
    fitted = (trial.links if links else trial.nodes).fitted(spec)
    for part in fitted.walk():
        monkeypatch.setattr(type(part.method), "fit", None)
    monkeypatch.setattr("graphchorus.nn.adam.Adam.step", None)
    nodes = trial.test.nodes[: n // 8]
    newer = with_twins(trial.visible if links else trial.whole, nodes)
    carried, twin = fitted.carried(newer, trial.known, "cpu", {}), np.arange(n)
    twin[nodes] = n + np.arange(len(nodes))
    if links:
        asked = np.isin(trial.pairs, nodes).any(axis=1)
        linked = trial.whole.has_edges(trial.pairs[asked])
        old = roc_auc_score(linked, trial.scores(spec)[asked])
        new = roc_auc_score(linked, carried.score(newer, twin[trial.pairs[asked]], "cpu")["scores"])
    else:
        truth = Labelled(nodes, trial.test.membership[: len(nodes)])
        old = auc_of(truth, trial.scores(spec))
        new = auc_of(truth.renumbered(twin), carried.arrays["scores"])
    assert new > old - 0.07


@every([(m, Embedder) for m in methods_playing(Embedder) if m != "chorus"])
def test_old_vectors_stay_fixed_on_a_newer_graph(spec):
    trial = trials.untidy()
    fitted = trial.links.fitted(spec)
    newer = with_twins(trial.visible, np.array([0, 1]))
    vectors = fitted.carried(newer, None, "cpu", {}).arrays["vectors"]
    assert_array_equal(vectors[:40], fitted.arrays["vectors"])
    assert vectors[40:].any(axis=1).all()


@every([(m, Classifier) for m in methods_playing(Classifier)])
def test_a_graph_of_new_nodes_alone_and_without_labels_is_classified(spec):
    trial = trials.communities(False)
    newer = replace(trial.whole, origin=trial.whole, origin_nodes=np.full(800, -1))
    nobody = Labelled(np.empty(0, int), np.empty((0, N_CLASSES), bool))
    carried = trial.nodes.fitted(spec).carried(newer, KnownLabels(nobody, nobody), "cpu", {})
    assert_allclose(carried.arrays["scores"].sum(axis=1), 1, rtol=1e-4)
