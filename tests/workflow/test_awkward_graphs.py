"""Graphs as people have them run to the end, and what cannot be done is skipped with its reason."""

import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import graphchorus
from graphchorus.study.plan import Plan
from tests.graphs import random_network
from tests.workflow.direct import run_directly

CASES = {
    path.parent.name: case["dataset"]
    | {
        key: str(path.parent / case["dataset"][key])
        for key in {"edges", "nodes"} & {*case["dataset"]}
    }
    for path in sorted(Path(__file__).parents[1].glob("inputs/*/expected.json"))
    if "expect" in (case := json.loads(path.read_bytes()))
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(entry, **study):
    quick = {"effort": "quick", "methods": {"gcn": {"epochs": 30}}}
    run_directly(Plan({"datasets": {"d": entry}} | quick | study))
    return Path("reports/study/summary.md").read_text()


def table(name):
    return pd.read_parquet(f"reports/study/d/{name}.parquet")


def files(edges, labels=None, **keys):
    pd.DataFrame(edges, columns=["source", "target"]).to_csv("edges.csv", index=False)
    if labels is None:
        return {"edges": "edges.csv"} | keys
    pd.Series(labels, name="team").to_csv("nodes.csv", index_label="id")
    return {"edges": "edges.csv", "nodes": "nodes.csv", "label": "team"} | keys


@pytest.mark.parametrize("entry", CASES.values(), ids=CASES)
def test_every_loadable_case_gives_new_links_between_its_own_nodes(entry):
    assert "too small" in run(entry)
    graph, links = graphchorus.read_graph(**entry), table("predicted_links")
    ids = np.array(graph.ids, object)
    known = set(map(tuple, ids[graph.network.edges]))
    predicted = set(zip(links["source"], links["target"], strict=True))
    assert len(predicted) == len(links) > 0
    assert not predicted & known
    assert set(table("links_by_node")["source"]) == set(ids)
    if (sides := graph.network.sides) is not None:
        assert set(links["source"]) <= set(ids[~sides])
        assert set(links["target"]) <= set(ids[sides])
    elif not graph.network.directed:
        assert not predicted & {pair[::-1] for pair in known}


def test_a_directed_graph_gets_its_control_and_says_who_ignored_direction():
    one_way = random_network(60, 300, directed=True).edges
    summary = run(files(np.vstack([one_way, one_way[:280, ::-1]]), directed=True))
    assert "| reciprocity (control)" in summary
    assert "Direction was ignored by resource_allocation, node2vec." in summary
    for method, settings in (("katz", {}), ("node2vec", {"head": "logistic_hadamard"})):
        graph = graphchorus.read_graph(**files(one_way, directed=True))
        scores = graphchorus.score_pairs(graph, [("1", "2"), ("2", "1")], method, **settings)
        assert scores["score"].nunique() == 2


def test_a_timed_graph_is_split_by_time():
    assert "split by time" in run(CASES["bank_transfers"])


def test_a_class_of_one_among_four_hundred_runs():
    run(files(random_network(401, 1200).edges, ["common"] * 400 + ["rare"]))
    labels = table("predicted_labels")
    assert (len(labels), set(labels["label"])) == (401, {"common"})
    assert labels["confidence"].mean() > 0.95


def test_fifteen_nodes_in_many_pieces_run():
    paths = [(3 * k, 3 * k + step) for k in range(5) for step in (1, 2)]
    assert "too small" in run(files(paths, ["a", "b", "c"] * 5))
    assert len(table("predicted_labels")) == 15


def test_a_complete_graph_is_classified_and_its_links_are_skipped():
    summary = run(files(list(combinations(range(12), 2)), ["a", "b"] * 6))
    assert "The experiment links skips 'd', which links nearly every pair" in summary
    assert len(table("predicted_labels")) == 12


def test_too_few_labels_skip_the_classification_alone():
    summary = run(files(random_network(30, 80).edges, ["a", "b", ""]))
    assert "The experiment nodes skips 'd', which has 2 labelled nodes in 2 classes" in summary
    assert len(table("predicted_links")) == 100
