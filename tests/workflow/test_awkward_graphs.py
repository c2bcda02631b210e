"""Graphs as people have them run to the end, and what cannot be done is skipped with its reason."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import graphchorus
from tests.cases import LOADABLE, entry_of
from tests.graphs import random_graph
from tests.workflow.direct import planned, run_directly

CHEAP = {"experiments": {"e": {"task": "links", "methods": "resource_allocation"}}}
SHORT = {
    "chorus": {"trees": 15, "max_links": 6},
    "boosted_nodes": {"trees": 15},
    "gcn": {"epochs": 10},
    "spectral": {"dimensions": 16},
}
DRAWN = (
    *("awkward_ids", "bank_transfers", "jodie_interactions", "konect_bipartite"),
    *("labels_with_bars", "parquet_uuid_ids", "snap_directed", "triples_headed", "vector_cells"),
)
"""A case of each kind of graph and id. The page takes half of a run, and ignores the format."""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(entry, page=True, **study):
    quick = {"effort": "quick", "methods": SHORT}
    run_directly(planned({"datasets": {"d": entry}} | quick | study), page)
    return Path("reports/study/summary.md").read_text()


def table(name):
    return pd.read_parquet(f"reports/study/d/{name}.parquet")


def files(edges, labels=None, **keys):
    pd.DataFrame(edges, columns=["source", "target"]).to_csv("edges.csv", index=False)
    if labels is None:
        return {"edges": "edges.csv"} | keys
    pd.Series(labels, name="team").to_csv("nodes.csv", index_label="id")
    return {"edges": "edges.csv", "nodes": "nodes.csv", "label": "team"} | keys


@pytest.mark.parametrize("case", LOADABLE)
def test_every_loadable_case_gives_new_links_between_its_own_nodes(case):
    entry = entry_of(case)
    assert "too small" in run(entry, page=case in DRAWN)
    graph, links = graphchorus.read_graph(**entry), table("predicted_links")
    ids = np.array(graph.ids, object)
    known = set(map(tuple, ids[graph.edges]))
    predicted = set(zip(links["source"], links["target"], strict=True))
    if names := graph.relation_names:
        known = {(ids[u], ids[v], names[r]) for u, v, r in graph.listed_triples}
        predicted = set(zip(links["source"], links["target"], links["relation"], strict=True))
    assert len(predicted) == len(links) > 0
    assert not predicted & known
    assert links["score"].nunique() > 1
    assert set(table("links_by_node")["source"]) == set(ids)
    if (sides := graph.sides) is not None:
        assert set(links["source"]) <= set(ids[~sides])
        assert set(links["target"]) <= set(ids[sides])
    elif not graph.directed:
        assert not predicted & {pair[::-1] for pair in known}


def test_a_directed_graph_gets_its_control_and_says_who_ignored_direction():
    one_way = random_graph(60, 300, directed=True).edges
    summary = run(files(np.vstack([one_way, one_way[:280, ::-1]]), directed=True))
    assert "| reciprocity (control)" in summary
    assert "Direction was ignored by resource_allocation, spectral." in summary


@pytest.mark.parametrize(
    ("method", "settings"), [("katz", {}), ("node2vec", {"head": "logistic_hadamard"})]
)
def test_a_method_that_uses_direction_tells_a_pair_from_its_reverse(method, settings):
    one_way = random_graph(60, 300, directed=True).edges
    graph = graphchorus.read_graph(**files(one_way, directed=True))
    scores = graphchorus.score_pairs(graph, [("1", "2"), ("2", "1")], method, **settings)
    assert scores["score"].nunique() == 2


def timed(edges):
    pd.DataFrame(edges, columns=["source", "target"]).to_csv("edges.csv", index_label="day")
    return {"edges": "edges.csv", "time": "day"}


def test_a_timed_graph_holds_out_its_latest_links():
    edges = np.random.default_rng(0).permutation(random_graph(30, 200).edges)
    assert "split by time" in run(timed(edges), **CHEAP, predict=False)
    (truth,) = Path("results").glob("split_links/*/truth.npz")
    assert sorted(np.load(truth)["test_positives"].tolist()) == sorted(edges[182:].tolist())


def test_a_graph_that_only_grows_is_split_at_random_and_says_why():
    citations = [(paper, paper - back) for paper in range(2, 60) for back in (1, 2)]
    summary = run(timed(citations), **CHEAP)
    assert "random split, 10% test" in summary
    assert "This is no forecast, since nearly every later row has a node not seen" in summary


def test_a_star_is_ranked_from_its_leaves():
    assert "undefined" not in run(files([(0, leaf) for leaf in range(1, 15)]), **CHEAP)
    metrics = pd.read_csv("reports/study/metrics.csv")
    assert np.isfinite(metrics.query("metric == 'mrr' and part == 'test'")["value"].item())


def test_separate_cliques_have_no_candidates_and_say_so():
    cliques = [pair for k in range(60) for pair in combinations(range(4 * k, 4 * k + 4), 2)]
    assert "No node asked about is within three steps" in run(files(cliques), **CHEAP)
    assert table("links_by_node")["no_evidence"].tolist() == [True] * 240


def test_links_listed_for_testing_are_not_predicted_as_missing():
    edges = random_graph(20, 100).edges
    pd.DataFrame(edges[::5], columns=["source", "target"]).to_csv("test.csv", index=False)
    split = {"kind": "files", "test": "test.csv"}
    experiments = {"e": CHEAP["experiments"]["e"] | {"split": split}}
    run(files(np.delete(edges, np.s_[::5], axis=0)), experiments=experiments)
    assert len(table("predicted_links")) == 190 - 100


def test_namesakes_on_the_two_sides_of_a_bipartite_graph_stay_apart():
    rows = [(user, item) for user in range(20) for item in range(30) if user % 2 == item % 2]
    entry = files(rows[::7] + rows[1::3], ["a", "b"] * 15, bipartite=True, nodes_side="target")
    Path("test.csv").write_text("id\n" + "".join(f"{item}\n" for item in range(15, 25)))
    nodes = {"task": "nodes", "methods": "deepwalk", "split": {"kind": "files", "test": "test.csv"}}
    summary = run(entry, experiments={"links": {"task": "links"}, "nodes": nodes})
    assert "10 test nodes" in summary
    assert "each source's links split" in summary
    labels = table("predicted_labels").set_index(["side", "id"])["label"]
    assert (labels["target"].tolist(), set(labels["source"])) == (["a", "b"] * 15, {""})
    assert table("links_by_node").groupby(["source_side", "source"]).ngroups == 50
    assert not table("embeddings/deepwalk").duplicated(["id", "side"]).any()


def test_a_renamed_file_keeps_its_cache_and_is_reported_under_its_new_name():
    run(files(random_graph(20, 50).edges), **CHEAP)
    Path("edges.csv").rename("renamed.csv")
    assert "Edges: renamed.csv" in run({"edges": "renamed.csv"}, **CHEAP)
    assert len(list(Path("results/import_graph").iterdir())) == 1


def test_a_class_of_one_among_four_hundred_runs():
    run(files(random_graph(401, 1200).edges, ["common"] * 400 + ["rare"]))
    labels = table("predicted_labels")
    assert (len(labels), set(labels["label"])) == (401, {"common"})
    assert labels["confidence"].mean() > 0.95
    assert table("disputed_labels").empty


def test_fifteen_nodes_in_many_pieces_run():
    paths = [(3 * k, 3 * k + step) for k in range(5) for step in (1, 2)]
    assert "too small" in run(files(paths, ["a", "b", "c"] * 5))
    assert len(table("predicted_labels")) == 15


def test_a_complete_graph_is_classified_and_its_links_are_skipped():
    summary = run(files(list(combinations(range(12), 2)), ["a", "b"] * 6))
    assert "The experiment links skips 'd', which links nearly every pair" in summary
    assert len(table("predicted_labels")) == 12


def test_too_few_labels_skip_the_classification_alone():
    summary = run(files(random_graph(30, 80).edges, ["a", "b", ""]))
    assert "The experiment nodes skips 'd', which has 2 labelled nodes in 2 classes" in summary
    assert len(table("predicted_links")) == 100
