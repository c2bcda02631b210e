"""`random_walk`, `degree`, `association`, `boosted_values` and `residual_sage`."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.metrics import roc_auc_score
from torch_geometric.nn import SAGEConv

from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.methods import boosting
from graphchorus.methods.calling import Call
from graphchorus.methods.classifiers.association import Association
from graphchorus.methods.classifiers.boosted_values import BoostedValues
from graphchorus.methods.classifiers.degree import Degree
from graphchorus.methods.classifiers.random_walk import RandomWalk
from graphchorus.methods.classifiers.residual_sage import ResidualSage
from graphchorus.methods.propagation import normalised_adjacency
from graphchorus.nn.residual_sage import _mean
from graphchorus.nn.sparse import to_torch
from tests.graphs import random_graph

GRAPH = random_graph(200, 700, weighted=True)
EVERYONE = np.arange(200)


def fit(method, known, graph=GRAPH):
    return Call(method, 0, graph, {}, known).fit()[0]


def test_random_walk_solves_the_equation_of_restarts():
    seeds = np.random.default_rng(0).random((200, 2)) < 0.05
    a = GRAPH.adjacency.toarray()
    step = a / a.sum(axis=0).clip(min=1e-9)
    visits = 0.75 * np.linalg.solve(np.eye(200) - 0.25 * step, step @ seeds)
    scores = fit(RandomWalk(steps=20), KnownLabels.of_members(seeds, EVERYONE))["scores"]
    assert_allclose(scores / (1 - scores), visits, rtol=1e-4, atol=1e-9)


def test_degree_ranks_hubs_first_or_last_as_the_members_are():
    members = np.column_stack([GRAPH.degrees > 10, GRAPH.degrees < 4])
    scores = fit(Degree(), KnownLabels.of_members(members, EVERYONE))["scores"]
    assert roc_auc_score(members, scores) == 1


@pytest.mark.parametrize("borrow", [True, False])
def test_association_finds_the_members_of_a_twin_list_only_if_it_borrows(borrow):
    rng = np.random.default_rng(0)
    members = np.tile(rng.random((200, 10)) < 0.1, 2)
    shown = members & (rng.random(members.shape) < 0.8)
    scores = fit(Association(borrow=borrow), KnownLabels.of_members(shown, EVERYONE))["scores"]
    auc = roc_auc_score(members[~shown], scores[~shown])
    assert auc > 0.85 if borrow else auc < 0.62


def test_a_nodes_own_number_never_reaches_what_describes_it(monkeypatch):
    rows, real = [], boosting.fit_trees
    monkeypatch.setattr(boosting, "fit_trees", lambda *a: rows.append(a[3][0]) or real(*a))
    x, y = np.random.default_rng(0).normal(size=(2, 200, 1)).astype(np.float32)
    for shift in (0, 100):
        y[7] += shift
        known = KnownLabels(Labelled(EVERYONE, y), Labelled(EVERYONE[:0], y[:0]))
        fit(BoostedValues(trees=1), known, replace(GRAPH, features=sparse.csr_array(x)))
    # The first column is a regression that is fitted to these rows, as the trees are.
    assert_allclose(rows[0][7, 1:], rows[1][7, 1:])
    assert not np.allclose(rows[0][:, 1:], rows[1][:, 1:])


def test_a_nodes_own_label_never_reaches_its_score_in_residual_sage():
    labels = np.eye(2, dtype=bool)[np.random.default_rng(0).integers(2, size=200)]
    method, same = ResidualSage(epochs=5), replace(GRAPH, origin=GRAPH, origin_nodes=EVERYONE)
    fitted = fit(method, KnownLabels.of(labels, EVERYONE[:150], EVERYONE[:0]))
    labels[7] = ~labels[7]
    known = KnownLabels.of(labels, EVERYONE[:150], EVERYONE[:0])
    changed = (Call(method, 0, same, {}, known).carry(fitted)["scores"] != fitted["scores"]).any(1)
    assert changed.any()
    assert not changed[7]


def test_residual_sage_learns_from_its_label_inputs_that_neighbours_differ():
    u, v = np.random.default_rng(0).integers(100, size=(2, 600))
    graph = Graph.from_pairs(200, np.column_stack([2 * u, 2 * v + 1]))
    known = KnownLabels.of(np.eye(2, dtype=bool)[EVERYONE % 2], EVERYONE[:100], EVERYONE[100:120])
    with_labels, without = (
        roc_auc_score(EVERYONE[120:] % 2, fit(method, known, graph)["scores"][120:, 1])
        for method in (ResidualSage(epochs=40, label_inputs=shown) for shown in (True, False))
    )
    assert with_labels > 0.95 > 0.75 > without


def test_its_mean_over_the_neighbours_is_that_of_sageconv():
    x, both_ways = torch.randn(200, 3), np.vstack([GRAPH.edges, GRAPH.edges[:, ::-1]])
    theirs = SAGEConv(3, 3).propagate(torch.tensor(both_ways.T), x=(x, x))
    assert_allclose(_mean(to_torch(normalised_adjacency(GRAPH))) @ x, theirs, atol=1e-6)
