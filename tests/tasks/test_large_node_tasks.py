"""The node tasks' paths for large graphs, taken on small ones and set against the plain paths."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import graphchorus as gc
from graphchorus.graph import size
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.methods import propagation
from graphchorus.methods.base import Context
from graphchorus.methods.classifiers import association
from graphchorus.methods.classifiers.boosted_nodes import BoostedNodes
from graphchorus.methods.classifiers.boosted_values import BoostedValues
from graphchorus.methods.classifiers.label_propagation import LabelPropagation
from graphchorus.methods.classifiers.random_walk import RandomWalk
from graphchorus.methods.ensembles.label_chorus import LabelChorus
from graphchorus.methods.heads import _rows
from graphchorus.methods.heads.logistic_labels import LogisticLabels
from graphchorus.tasks.node_ranking import tables
from tests.graphs import community_graph, random_graph
from tests.tasks.test_selection import HUGE, SMALL, selection

PLAIN, CLASSES = community_graph(400, inside=0.05, across=0.004)
RNG, NODES = np.random.default_rng(0), np.arange(400)
MEMBERSHIP = np.eye(4, dtype=bool)[CLASSES]
X = (MEMBERSHIP + RNG.normal(size=(400, 4))).astype(np.float32)
GRAPH = replace(PLAIN, features=sparse.csr_array(X), weights=RNG.uniform(1, 2, len(PLAIN.edges)))
TRAIN, VALID, UNSEEN = NODES[::2], NODES[1::4], NODES[3::4]
LABELS = KnownLabels.of(MEMBERSHIP, TRAIN, VALID)
VALUES = ((CLASSES - 1.5 + RNG.normal(0, 0.3, 400)) / 1.2).astype(np.float32)[:, None]
NUMBERS = KnownLabels(Labelled(TRAIN, VALUES[TRAIN]), Labelled(VALID, VALUES[VALID]))
INPUTS = {
    "embedding": {"vectors": X},
    **{f"member_{k}": {"scores": RNG.dirichlet(np.ones(4), 400) + MEMBERSHIP / 4} for k in (0, 1)},
}


@pytest.fixture
def as_large(monkeypatch):
    def switch():
        monkeypatch.setattr(size, "LARGE", 0)
        monkeypatch.setattr(size, "ROWS_AT_ONCE", 150)

    return switch


def scores(method, labels=LABELS, graph=GRAPH):
    return method.fit(graph, Context(np.random.default_rng(0), INPUTS, labels))["scores"]


@pytest.mark.parametrize("columns", [1, 16, 35])
def test_the_kernels_powers_are_those_of_scipy(columns, as_large):
    graph = random_graph(90, 100, weighted=True)
    means = propagation.neighbour_means(graph)
    table = np.random.default_rng(0).normal(size=(90, columns))
    as_large()
    once, twice = propagation.powers(propagation.neighbour_means(graph), table, 2)
    assert once.dtype == np.float32
    assert_allclose([once, twice], [means @ table, means @ means @ table], atol=1e-6)
    assert_allclose(propagation.product(means[5:20], table), (means @ table)[5:20], atol=1e-6)


@pytest.mark.parametrize(
    "method",
    [
        LabelPropagation(steps=10),
        RandomWalk(),
        association.Association(),
        LabelChorus(),
        LogisticLabels(),
    ],
    ids=lambda method: method.name(),
)
def test_the_large_path_only_rounds_differently(method, as_large):
    plain = scores(method)
    as_large()
    assert_allclose(scores(method), plain, atol=2e-3)


def test_labels_travel_beyond_ten_steps_only_to_reach_further_nodes(as_large):
    ten = scores(LabelPropagation(steps=10))
    path = Graph.from_pairs(26, np.column_stack([NODES[:24], NODES[1:25]]))
    ends = KnownLabels.of(np.eye(26, 4, dtype=bool)[::-1], NODES[24:26], NODES[:0])
    as_large()
    assert_allclose(scores(LabelPropagation()), ten, atol=1e-5)
    assert_allclose(scores(LabelPropagation(), ends, path)[0], [0, 1, 0, 0], atol=1e-6)


@pytest.mark.parametrize("graph", [GRAPH, PLAIN], ids=["features", "none"])
def test_a_few_strong_trees_do_about_as_well(graph, as_large):
    def errors():
        found = scores(BoostedNodes(), graph=graph).argmax(axis=1)
        squares = (scores(BoostedValues(), NUMBERS, graph) - VALUES) ** 2
        return np.array([np.mean(found[UNSEEN] != CLASSES[UNSEEN]), squares[UNSEEN].mean()])

    plain = errors()
    as_large()
    assert (errors() < plain + 0.04).all()
    assert BoostedNodes(trees=7).schedule(large=True) == (7, 0.25)


def test_a_sample_of_plenty_of_labels_teaches_about_as_much(as_large, monkeypatch):
    methods = association.Association(), LogisticLabels()
    plain = [scores(method) for method in methods]
    as_large()
    monkeypatch.setattr(association, "ENOUGH_MEMBERS", 20)
    monkeypatch.setattr(_rows, "ENOUGH_LABELS", 30)
    for method, expected in zip(methods, plain, strict=True):
        found = scores(method)
        right = [
            np.mean(own[UNSEEN].argmax(axis=1) == CLASSES[UNSEEN]) for own in (found, expected)
        ]
        assert not np.allclose(found, expected, atol=1e-2)
        assert right[0] > right[1] - 0.05


@pytest.mark.parametrize("task", ["nodes", "node_ranking", "node_values"])
def test_a_large_graph_gets_trees_and_fastrp_in_place_of_the_slow_members(task):
    classes = {"nodes": 8, "node_ranking": 2, "node_values": 1}[task]
    large = selection(replace(HUGE, classes=classes), task=task)
    members = set(large.specs["chorus"].members)
    assert {"fastrp", "boosted_values" if classes == 1 else "boosted_nodes"} <= members
    assert not members & {"sgc", "spectral"}
    assert "large graph" in large.left_out["spectral"]
    assert "fastrp" not in selection(SMALL, task=task).specs


def named(labels):
    ids, classes = (
        [f"n{k}" for k in NODES],
        [] if labels is None else list("abcd"[: labels.shape[1]]),
    )
    return replace(GRAPH, ids=ids, classes=classes, labels=labels)


KNOWN = NODES % 4 != 3
RARE = (CLASSES == 0) & (NODES % 8 != 0)
TASKS = {
    "nodes": (named(MEMBERSHIP & KNOWN[:, None]), "confidence"),
    "node_ranking": (named(np.column_stack([RARE, ~RARE]) & KNOWN[:, None]), "hit_chance"),
    "node_values": (replace(named(None), values=np.where(KNOWN, VALUES[:, 0], np.nan)), "value"),
}


@pytest.mark.parametrize("task", TASKS)
def test_a_saved_model_needs_no_members_scores_to_answer_on_a_newer_graph(task, as_large, tmp_path):
    as_large()
    graph, column = TASKS[task]
    gc.fit(graph, task, effort="quick").save(tmp_path / "a.model")
    model = gc.load(tmp_path / "a.model")
    assert "fastrp" in model.members
    members = model.fits[0].inputs.values()
    assert {own.method.name() for own in members if "scores" in own.arrays} <= {"mean"}
    before, after = (
        m.predict_nodes().set_index("id")[column] for m in (model, model.with_graph(graph))
    )
    assert (before - after).abs().mean() < 0.1 * before.std()


def test_only_the_top_of_a_long_list_and_the_asked_rows_are_explained(as_large, monkeypatch):
    labels = MEMBERSHIP & (NODES % 2 == 0)[:, None]
    ranking = tables.Ranking(named(labels), np.array([0]), scores(RandomWalk()), True)
    plain = ranking.table()
    as_large()
    monkeypatch.setattr(tables, "EXPLAINED", 30)
    table, evidence = ranking.table(), ["nearest_members", "telling_features"]
    pd.testing.assert_frame_equal(table[:30], plain[:30])
    pd.testing.assert_frame_equal(table.drop(columns=evidence), plain.drop(columns=evidence))
    assert (table[evidence][30:] == "").all(axis=None)
    assert_array_equal(ranking.table(only=NODES >= 0)[evidence], plain[evidence])
