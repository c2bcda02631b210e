"""Ranking nodes, from the label column to the list."""

from dataclasses import replace
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal

import graphchorus as gc
from graphchorus.io.reading.receipt import describe
from graphchorus.tasks.base.model import Questions
from graphchorus.tasks.node_ranking.splits import HiddenMembers
from graphchorus.workflow.plan import Plan
from graphchorus.workflow.predicting import predict
from tests.graphs import as_graph, bipartite_graph, community_graph, random_graph

GRAPH, GROUP = community_graph(600, 10, inside=0.12, across=0.003)
LINKS = pd.DataFrame(GRAPH.edges, columns=["source", "target"])
DRAWS = np.random.default_rng(0).random((3, 600))
GUILTY = (GROUP == 0) & (DRAWS[0] < 0.8)
UNKNOWN = DRAWS[1] < 0.3
FLAGS = np.where(UNKNOWN, "", np.where(GUILTY, "fraud", "fine"))
SEEDS = np.where(GUILTY & (DRAWS[1] > 1 / 6), "fraud", "")


def read(labels, **keys):
    age = np.random.default_rng(1).normal(40 - 15 * GUILTY, 5).round()
    people = pd.DataFrame({"id": range(600), "flag": labels, "age": age, "shoe": DRAWS[2].round(2)})
    return gc.read_graph(LINKS, nodes=people, label="flag", **keys)


def plan(graph, **study):
    study = {"effort": "quick", "datasets": {"d": {}}, **study}
    return Plan(study, given={"d": graph})


@pytest.mark.parametrize(
    ("labels", "keys", "task", "reason"),
    [
        (FLAGS, {}, "node_ranking", "seeks more of 'fraud', since only"),
        (SEEDS, {}, "node_ranking", "it is the only label"),
        (GUILTY.astype(int), {"missing": [0]}, "node_ranking", "it is the only label"),
        (GROUP, {"positive": 3}, "node_ranking", "more of '3', since `positive` names it"),
        (GROUP == 0, {"positive": True}, "node_ranking", "`positive` names it"),
        (DRAWS[0], {}, "node_values", "the labels are numbers"),
        (GROUP < 2, {}, "nodes", "Classes"),
        (GROUP, {}, "nodes", "Classes"),
    ],
)
def test_the_label_column_picks_the_task_and_the_receipt_says_why(labels, keys, task, reason):
    planned = plan(graph := read(labels, **keys), predict=False)
    assert [each.name for each in planned.experiments] == ["links", task]
    assert planned.skipped == []
    assert reason in " ".join(describe(graph.receipt))


def test_a_bare_list_of_ids_is_a_class_once_it_has_a_name():
    listed = pd.DataFrame({"id": np.flatnonzero(SEEDS != "")})
    assert "`positive: member`" in " ".join(describe(gc.read_graph(LINKS, nodes=listed).receipt))
    with pytest.raises(gc.InputError, match="`positive: member`"):
        gc.read_graph(LINKS, nodes=listed, id="id", label="id")
    graph = gc.read_graph(LINKS, nodes=listed, positive="fraud")
    assert graph.classes == ["fraud"]
    assert_array_equal(graph.labels, read(SEEDS).labels)


def test_the_command_takes_a_longer_list_for_more_members(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    LINKS.to_csv("links.csv", index=False)
    members = pd.DataFrame({"id": np.flatnonzero(GUILTY)})
    members[:-1].to_csv("old.csv", index=False)
    members.to_csv("new.csv", index=False)
    graph = gc.read_graph("links.csv", nodes="old.csv", positive="fraud")
    gc.fit(graph, "node_ranking", "association").save("a.model")
    predict(Path("a.model"), {"edges": "links.csv", "nodes": "new.csv"}, Questions(), [], None)
    assert pd.read_csv(StringIO(capsys.readouterr().out))["known"].sum() == len(members)


@pytest.mark.parametrize("others", [0, 3])
def test_features_that_only_the_members_have_are_left_out(others):
    rows = np.concatenate([np.flatnonzero(SEEDS != ""), np.flatnonzero(SEEDS == "")[:others]])
    people = pd.DataFrame({"id": rows, "flag": SEEDS[rows], "shoe": DRAWS[2, rows]})
    graph = gc.read_graph(LINKS, nodes=people, label="flag")
    assert graph.features is None
    assert "Add rows for the other nodes" in " ".join(graph.receipt["notes"])


def test_a_column_that_marks_the_lone_class_is_left_out():
    marks = {"closed": SEEDS != "", "fine": np.where(SEEDS != "", DRAWS[0], np.nan)}
    people = pd.DataFrame({"id": range(600), "flag": SEEDS, "shoe": DRAWS[2], **marks})
    assert gc.read_graph(LINKS, nodes=people, label="flag").feature_columns == ["shoe"]


def test_a_study_that_names_its_tasks_gets_them_and_one_table_of_labels():
    both = {"a": {"task": "nodes"}, "b": {"task": "node_ranking"}}
    files = plan(read(FLAGS), experiments=both).predictions.contents
    assert type(files["d/predicted_labels.csv"].step).__name__ == "PredictLabels"
    assert "d/ranked_nodes.csv" in files


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: read(FLAGS, positive="frud"), "Did you mean 'fraud'"),
        (lambda: read(DRAWS[0], positive="x"), "no column of classes"),
        (lambda: gc.read_graph(LINKS, positive="x"), "no node table"),
        (lambda: gc.fit(read(["x"] * 4 + [""] * 596), "node_ranking"), "a backtest needs 5"),
        (
            lambda: gc.evaluate(read(SEEDS), "node_ranking", split={"kind": "fraction"}),
            "no negatives",
        ),
        (
            lambda: gc.evaluate(read(FLAGS), "node_ranking", split={"kind": "members"}),
            "would show by having none",
        ),
    ],
)
def test_what_cannot_be_ranked_is_refused(make, message):
    with pytest.raises(gc.InputError, match=message):
        make()


def test_the_seeds_test_every_membership_once_and_each_list_evenly():
    labels = np.random.default_rng(0).random((200, 7)) < 0.2
    parts = [HiddenMembers().divide(None, labels, seed) for seed in range(5)]
    classes = np.nonzero(labels)[1]
    assert_array_equal(np.sort(np.concatenate([p.test for p in parts])), range(labels.sum()))
    for part in parts:
        assert_array_equal(np.sort(np.concatenate(part)), range(labels.sum()))
        assert abs(np.bincount(classes[part.test]) - labels.sum(axis=0) / 5).max() < 1


@pytest.fixture(scope="module", params=["negatives", "positives only"])
def model(request):
    labels = FLAGS if request.param == "negatives" else SEEDS
    return gc.fit(read(labels), "node_ranking", effort="quick")


def test_every_node_is_listed_with_the_unknown_members_near_the_top(model):
    table = model.predict_nodes()
    assert [*table.columns[:6]] == ["class", "rank", "id", "score", "hit_chance", "known"]
    assert sorted(table["id"]) == [*range(600)]
    unknown = table[~table["known"]]
    assert_array_equal(unknown["rank"], np.arange(len(unknown)) + 1)
    assert unknown["hit_chance"].is_monotonic_decreasing
    found = GUILTY[unknown["id"]]
    assert found[:20].sum() >= 0.8 * found.sum() > 3
    assert unknown["hit_chance"].sum() == pytest.approx(found.sum(), rel=0.4)


def test_the_evidence_names_near_members_and_the_feature_that_tells(model):
    graph = model.graph
    members = graph.id_values[graph.labels[:, graph.sought[0]]]
    two_steps = GRAPH.adjacency + GRAPH.adjacency @ GRAPH.adjacency
    table = model.predict_nodes()
    for row in table[table["nearest_members"] != ""].itertuples():
        named = [*map(int, row.nearest_members.split(" | "))]
        assert {*named} <= {*members} - {row.id}
        assert all(two_steps[row.id, each] for each in named)
    assert table["nearest_members"].head(5).all()
    assert table["telling_features"].head(5).str.startswith("low age").all()


def test_a_member_that_becomes_known_leaves_the_top(model):
    first = model.predict_nodes()["id"][0]
    labels = (FLAGS if len(model.graph.classes) == 2 else SEEDS).copy()
    labels[first] = "fraud"
    table = model.with_graph(read(labels)).predict_nodes().set_index("id")
    assert table.loc[first, "known"]
    assert table.loc[first, "rank"] > 500


def test_the_command_gives_the_top_or_the_nodes_asked_for(model):
    table = model.predict_nodes()
    assert_frame_equal(model.tables(Questions(top=7))["ranked_nodes"], table.head(7))
    asked = model.tables(Questions(nodes=["3", "9"]))["ranked_nodes"]
    assert_frame_equal(asked, table[table["id"].isin([3, 9])].reset_index(drop=True))


def test_two_classes_are_labelled_by_a_threshold_that_finds_a_weakly_marked_class():
    rng = np.random.default_rng(0)
    rare = rng.random(600) < np.where(GROUP == 0, 0.35, 0.01)
    people = pd.DataFrame({"id": range(600), "flag": rare})
    graph = gc.read_graph(LINKS, nodes=people, label="flag")
    table = gc.fit(graph, "node_ranking", "spectral").predict_labels()
    flagged = table[table["label"] != table["label"].mode()[0]]
    assert flagged["confidence"].median() < 0.5
    assert (GROUP[flagged["id"]] == 0).mean() > 0.8


def test_rarity_alone_disputes_no_label_and_accuracy_stands_beside_the_base_rate():
    labels = np.eye(2, dtype=bool)[(np.arange(1000) < 31).astype(int)]
    graph = as_graph(random_graph(1000, 4000), labels=labels, classes=["fine", "fraud"])
    table = gc.fit(graph, "nodes", "majority").predict_nodes()
    assert table["confidence"].min() > 0.9
    assert not table["disputed"].any()
    verdict = str(gc.evaluate(graph, "nodes", ["label_propagation"], seeds=1).verdict)
    assert "against a base rate of 97" in verdict


def test_each_of_many_lists_gets_its_hundred_and_the_chances_add_up_to_the_hits():
    rng = np.random.default_rng(0)
    members = (GROUP[:, None] == np.arange(120) % 10) & (rng.random((600, 120)) < 0.5)
    hidden = members & (rng.random(members.shape) < 1 / 6)
    graph = as_graph(GRAPH, labels=members & ~hidden, classes=[*map(str, range(120))])
    table = gc.fit(graph, "node_ranking").predict_nodes()
    assert table.groupby("class")["known"].agg(["size", "sum"]).eq([100, 0]).all(axis=None)
    hits = hidden[table["id"].str[1:].astype(int), table["class"].astype(int)]
    assert hits.sum() > 0.9 * hidden.sum()
    assert table["hit_chance"].sum() == pytest.approx(hits.sum(), rel=0.25)


def test_lists_without_any_signal_are_ranked_by_chance():
    """A member that described itself, or a hidden one that showed, would lift this."""
    members = np.random.default_rng(0).random((600, 60)) < 0.05
    graph = as_graph(random_graph(600, 2400), labels=members, classes=[*map(str, range(60))])
    scores = gc.evaluate(graph, "node_ranking", metrics=["auc"], seeds=1).metrics
    assert_allclose(scores["value"], 0.5, atol=0.05)
    weights = gc.fit(graph, "node_ranking", "association").fits[0].arrays["weights"]
    assert abs(weights[:-4]).max() < 0.5


def test_a_side_without_members_is_not_suspected():
    graph = bipartite_graph(60, 30, 400)
    graph = as_graph(replace(graph, labels=(np.arange(90) < 10)[:, None]), classes=["fraud"])
    table = gc.fit(graph, "node_ranking", "association").predict_nodes()
    assert_array_equal(table["side"], ["source"] * 60 + ["target"] * 30)
    assert table["hit_chance"][60:].isna().all()


def test_a_class_too_small_to_rank_is_still_classified():
    planned = plan(read(["fraud"] * 3 + ["fine"] * 597), predict=False)
    assert [each.name for each in planned.experiments] == ["links", "nodes"]
    assert "a backtest needs 5" in " ".join(planned.skipped)


def test_a_test_set_without_a_member_gives_no_verdict(tmp_path):
    (tmp_path / "test.csv").write_text("id\n" + "\n".join(map(str, range(300, 400))))
    split = {"kind": "files", "test": tmp_path / "test.csv"}
    results = gc.evaluate(read(FLAGS), "node_ranking", ["degree"], split=split, seeds=1)
    assert "No verdict" in str(results.verdict)
