"""The paths of large graphs, forced on small ones."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import graphchorus as gc
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.graph.rows import Rows
from graphchorus.methods.calling import Call
from graphchorus.methods.preparations import candidates, known_links
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.ranker import features, history
from graphchorus.methods.ranker.features import PairFeatures
from graphchorus.methods.ranker.history import History
from graphchorus.methods.scorers.boosted_pairs import BoostedPairs
from graphchorus.methods.scorers.next_event import NextEvent
from graphchorus.steps.fitting import FitMethod
from graphchorus.steps.running import Runner
from graphchorus.steps.stores import FolderStore
from graphchorus.tasks.links import draw_pairs, splits, tables
from graphchorus.tasks.links.predict import PredictLinks
from graphchorus.workflow.plan import Plan
from tests.graphs import bipartite_graph, community_graph, random_graph


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr("graphchorus.graph.size.LARGE", 0)


def named(graph):
    return replace(graph, ids=[f"n{k}" for k in range(graph.n_nodes)])


def timed_graph():
    rng = np.random.default_rng(0)
    pairs = rng.choice(random_graph(80, 500).edges, 3000)
    return Graph.from_pairs(80, pairs).of_rows(Rows(pairs, None, rng.random(3000), horizon=0.1))


def proposed(graph, large=False, per_node=4):
    return Call(Candidates(per_node=per_node, large=large), 0, graph, {}).fit()[0]["pairs"]


@pytest.mark.parametrize(
    "graph", [random_graph(weighted=True), random_graph(directed=True), bipartite_graph()]
)
def test_local_features_are_the_usual_ones_where_no_row_is_cut_short(graph):
    pairs = sample_non_edges(graph, 200, np.random.default_rng(0))
    usual, local = (PairFeatures(graph, 0, np.empty(0), own).on(graph) for own in (False, True))
    # Between nodes that stand alike, the numbering says which is the lesser.
    pairs = pairs[np.not_equal(*local.degrees.standing[pairs.T] >> 8)]
    expected, found = usual.describe(pairs), local.describe(pairs)
    assert 40 < len(found) < len(expected)
    for name, values in found.items():
        assert_allclose(values, expected[name], rtol=1e-4, atol=1e-6, err_msg=name)


@pytest.mark.parametrize("graph", [random_graph(weighted=True), timed_graph()])
def test_a_local_score_depends_on_neither_the_batch_nor_the_threads(graph, monkeypatch):
    call = Call(BoostedPairs(local=True, negatives="hard", trees=5), 0, graph, {})
    model, pairs = call.fit()[0], np.column_stack(np.triu_indices(graph.n_nodes, 1))
    scores = call.score(model, pairs)["scores"]
    monkeypatch.setattr(features, "PAIRS_AT_ONCE", 97)
    monkeypatch.setattr("numba.config.NUMBA_NUM_THREADS", 3)
    assert len(np.unique(scores)) > 1000
    assert_array_equal(replace(call, memory={}).score(model, pairs[::-1])["scores"], scores[::-1])


@pytest.mark.parametrize(
    ("inside", "across", "least", "most"), [(0.2, 0.003, 0.8, 1), (0.05, 0.05, 0.42, 0.58)]
)
def test_the_local_chorus_finds_communities_and_nothing_in_noise(
    large, inside, across, least, most
):
    graph, _ = community_graph(400, 4, inside, across)
    chorus = {"method": "chorus", "members": ["resource_allocation"], "trees": 30}
    results = gc.evaluate(named(graph.structure()), methods=[chorus], metrics=["auc"], seeds=1)
    assert least < results.metrics.query("part == 'test'")["value"].item() < most


def test_a_local_model_stays_local_when_it_is_saved_and_carried(large, tmp_path, monkeypatch):
    edges = pd.DataFrame(community_graph(120)[0].edges, columns=["source", "target"])
    model = gc.fit(gc.read_graph(edges), members=["resource_allocation"], trees=5, effort="quick")
    top = model.top_links(20)
    model.save(tmp_path / "m.model")
    monkeypatch.undo()
    carried = gc.load(tmp_path / "m.model").with_graph(gc.read_graph(edges))
    assert_allclose(carried.score_pairs(top[["source", "target"]])["score"], top["score"])


def test_large_candidates_come_by_community_and_hold_the_usual_ones_best():
    graph, classes = community_graph(600, 10, 0.3, 0.001)
    usual = proposed(graph)
    pairs = proposed(graph, large=True)
    assert len(graph.only(pairs).edges) == len(pairs)
    assert graph.only(pairs).has_edges(usual).mean() > 0.6
    changes = [np.diff(classes[own[:, 0]]).astype(bool).mean() for own in (pairs, usual)]
    assert changes[0] < 0.1 < 0.8 < changes[1]


def test_of_too_many_one_way_links_those_of_mutual_nodes_are_proposed_in_return(monkeypatch):
    mutual = [(u, v) for u in range(4) for v in range(4) if u != v and (u, v) != (1, 0)]
    graph = Graph.from_pairs(
        30, np.array([*mutual, *((u, u + 1) for u in range(4, 29))]), directed=True
    )
    monkeypatch.setattr(candidates, "MAX_PAIRS", 1)
    assert candidates._likeliest_returned(graph, None).tolist() == [[0, 1]]


def test_a_large_forecast_goes_by_its_latest_rows_and_heaviest_links(large, monkeypatch):
    graph = timed_graph()
    monkeypatch.setattr(history, "LATEST_ROWS", 700)
    monkeypatch.setattr(known_links, "MOST_REPEATS", 50)
    assert_array_equal(History.at_the_end(graph, True).times, np.sort(graph.times)[-700:])
    kept = graph.marked(known_links.heaviest_links(graph))
    assert kept.sum() == 50
    assert graph.weights[kept].min() > graph.weights[~kept].max()


def test_next_event_follows_the_same_rows_when_it_is_fitted_and_asked(large, monkeypatch):
    monkeypatch.setattr(history, "LATEST_ROWS", 700)
    graph, method = timed_graph(), NextEvent(trees=5, max_events=300)
    latest = graph.of_rows(graph.rows[graph.times >= np.sort(graph.times)[-700]])
    calls = [Call(method, 0, own, {}) for own in (graph, latest)]
    whole, cut = (call.score(call.fit()[0], graph.edges)["scores"] for call in calls)
    assert whole.std() > 0
    assert_array_equal(whole, cut)


def test_the_order_of_the_ids_tells_a_local_ranker_nothing():
    # Every link goes from a lower number to a higher one, and the last nodes have none.
    graph = Graph.from_pairs(1100, random_graph(1000, 700).edges, directed=True)
    call = Call(BoostedPairs(local=True, trees=40), 0, graph, {})
    model, pairs = call.fit()[0], 1000 + np.column_stack(np.triu_indices(100, 1))
    up, down = (call.score(model, own)["scores"] for own in (pairs, pairs[:, ::-1]))
    assert abs(np.sign(up - down).mean()) < 0.3


def test_every_view_of_a_graph_that_is_just_large_is_ranked_as_one(tmp_path, monkeypatch):
    monkeypatch.setattr("graphchorus.graph.size.LARGE", 259)
    plan = planned(named(random_graph(60, 200)), FolderStore(tmp_path), methods=["boosted_pairs"])
    fits = [step.method for step in plan.steps.values() if isinstance(step, FitMethod)]
    assert [own.local for own in fits if isinstance(own, BoostedPairs)] == [True] * 5
    assert {own.large for own in fits if isinstance(own, Candidates)} == {True}


def test_the_targets_of_a_large_two_mode_graph_get_candidates_too():
    graph = bipartite_graph(200, 300, 900)
    pairs = proposed(graph, large=True, per_node=1)
    assert np.isin(np.flatnonzero(graph.sides & (graph.degrees > 1)), pairs).all()


def test_all_known_links_compete_where_repeats_are_asked_for(large, monkeypatch):
    monkeypatch.setattr(known_links, "MOST_REPEATS", 10)
    study = {
        "datasets": {"g": {}},
        "experiments": {"links": {"task": "links", "methods": ["edge_bank"], "seeds": 1}},
    }
    plan = Plan(study | {"predict": {"repeats": True}}, given={"g": named(timed_graph())})
    (step,) = (step for step in plan.steps.values() if isinstance(step, PredictLinks))
    assert plan.runner.value(step.table("links_by_node"))["known_link"].all()


def planned(graph, store, **experiment):
    links = {"task": "links", "methods": ["jaccard"], "seeds": 1, **experiment}
    return Plan(
        {"datasets": {"g": {}}, "experiments": {"links": links}}, Runner(store), given={"g": graph}
    )


@pytest.mark.parametrize(
    "graph", [random_graph(60, 70), random_graph(directed=True), bipartite_graph()]
)
def test_links_by_node_are_the_same_when_written_in_parts(graph, tmp_path, monkeypatch):
    graph, found = replace(graph, ids=[f"={k},x" for k in range(graph.n_nodes)]), []
    for rows in (10**6, 4):
        monkeypatch.setattr(tables, "ROWS_IN_A_PART", rows)
        plan = planned(graph, FolderStore(root := tmp_path / str(rows)))
        (step,) = (step for step in plan.steps.values() if isinstance(step, PredictLinks))
        text = (
            plan.runner.value(step.table("links_by_node")),
            root / step.folder / "links_by_node.csv",
        )
        found.append((text[0], text[1].read_text()))
    pd.testing.assert_frame_equal(found[0][0], found[1][0])
    assert found[0][1] == found[1][1]
    assert set(found[1][0]["source"]) == set(graph.ids)


@pytest.mark.parametrize("kind", ["balanced", "degree_matched"])
def test_a_sample_of_the_test_links_meets_as_many_non_edges(kind, tmp_path, monkeypatch):
    for module in (splits, draw_pairs):
        monkeypatch.setattr(module, "MOST_PAIRED", 15)
    plan = planned(graph := named(random_graph(60, 400)), FolderStore(tmp_path))
    holdout = plan.experiments[0].holdout(plan.datasets["g"], 0)
    drawn = holdout.pairs(kind, "test")
    pairs, labels = plan.runner.value(drawn.pairs)["pairs"], plan.runner.value(drawn.labels)
    hidden = graph.only(plan.runner.value(holdout.step.truth)["test_positives"])
    assert len(hidden.edges) == 40
    assert hidden.has_edges(pairs[labels["positives"]]).sum() == len(labels["negatives"]) == 15
