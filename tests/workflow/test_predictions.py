"""Predictions by name, from the user's own files."""

import csv

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.isotonic import IsotonicRegression

from graphchorus.common.files import load_arrays
from graphchorus.graph.store import load_structure
from tests.graphs import community_graph
from tests.workflow.harness import Folder

STAFF, TEAMS = community_graph(90, 3, inside=0.35, across=0.01)
IDS = ["=SUM(A1)", "<b>", "007", *(f"p{k}" for k in range(87))]
GRAPH = nx.Graph(np.array(IDS)[STAFF.edges].tolist())
MISLABELLED, UNLABELLED = "p7", IDS[60:70]


def study(**dataset):
    links = ["random", "resource_allocation", "local"]
    return {
        "datasets": {
            "staff": {"edges": "links.csv", "nodes": "people.csv", "label": "team"} | dataset
        },
        "methods": {"local": {"method": "deepwalk", "dimensions": 1}},
        "experiments": {
            "links": {"task": "links", "methods": links, "metrics": "precision@20", "seeds": 1},
            "nodes": {"task": "nodes", "methods": ["deepwalk"], "seeds": 1},
        },
        "embeddings": False,
        "predict": {"top": 40},
    }


def table(folder, name):
    return pd.read_parquet(folder.path / f"reports/study/staff/{name}.parquet")


@pytest.fixture(scope="module")
def staff(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("predictions"))
    pd.DataFrame(GRAPH.edges, columns=["source", "target"]).to_csv(
        folder.path / "links.csv", index=False
    )
    teams = pd.Series(np.array(["a", "b", "c"])[TEAMS], IDS, name="team")
    teams[UNLABELLED], teams[MISLABELLED], teams["alone"] = "", "c", ""
    teams.to_csv(folder.path / "people.csv", index_label="id")
    folder.first = folder.run(study(), cores=2)
    return folder


@pytest.fixture
def copy(staff, tmp_path):
    return staff.copy(tmp_path)


def test_the_list_holds_the_winners_best_new_links_with_their_evidence(staff):
    links = table(staff, "predicted_links")
    assert list(links)[:5] == ["rank", "source", "target", "score", "backtest_precision"]
    assert links["rank"].tolist() == list(range(1, 41))
    best = sorted((score for *_, score in nx.resource_allocation_index(GRAPH)), reverse=True)
    np.testing.assert_allclose(links["score"], best[:40], rtol=1e-6)
    for row in links.itertuples():
        shared = nx.common_neighbors(GRAPH, row.source, row.target)
        assert not GRAPH.has_edge(row.source, row.target)
        assert row.shared_count == len(shared)
        assert set() < set(row.shared_neighbours.split(" | ")) - {"…"} <= shared


def test_the_plan_is_printed_first_and_the_choice_is_explained_last(staff):
    before_any_job, _, ending = staff.first.output.partition("\nIn all")
    work = min(staff.path.glob(".snakemake/log/*")).read_text()
    assert all(
        f"  {name} " in before_any_job for name in ("random", "resource_allocation", "local")
    )
    assert "scored by resource_allocation: chosen by its validation precision" in ending
    assert "resource_allocation on all of staff" in work
    assert "score pairs: deepwalk on all of staff" not in work


def test_backtest_precision_equals_a_plain_recomputation_and_never_rises(staff):
    step = staff.plan(study()).predictions.parents[0].ranking.step
    hits = []
    for drawn in (labels.step for labels in step.backtests):
        pairs, truth = (load_arrays(staff.path / str(a)) for a in (drawn.candidates, drawn.truth))
        graph = nx.from_scipy_sparse_array(
            load_structure(staff.path / str(drawn.visible)).adjacency
        )
        hidden = set(map(tuple, truth["test_positives"].tolist()))
        assert len(hidden) == round(len(GRAPH.edges) / 10)
        scored = nx.resource_allocation_index(graph, pairs["pairs"].tolist())
        ranked = pd.DataFrame([(-np.float32(s), (u, v) in hidden) for u, v, s in scored])
        hits.append(ranked.sort_values(0).groupby(0)[1].transform("mean").reset_index(drop=True))
    assert len(hits) == 3
    rate = pd.concat(hits, axis=1).fillna(0).mean(axis=1)
    smooth = IsotonicRegression(increasing=False).fit_transform(rate.index, rate)
    found = table(staff, "predicted_links")["backtest_precision"]
    np.testing.assert_allclose(found, pd.Series(smooth).expanding().mean()[:40], atol=1e-4)
    assert found.is_monotonic_decreasing


def test_every_node_has_its_own_links_or_a_flag(staff):
    by_node = table(staff, "links_by_node")
    assert by_node["source"].value_counts().to_dict() == dict.fromkeys(IDS, 3) | {"alone": 1}
    assert by_node.query("no_evidence")["source"].tolist() == ["alone"]
    own = nx.resource_allocation_index(GRAPH, [("007", v) for v in nx.non_neighbors(GRAPH, "007")])
    best = sorted((score for *_, score in own), reverse=True)[:3]
    np.testing.assert_allclose(by_node.query("source == '007'")["score"], best, rtol=1e-6)


def test_every_node_gets_a_label_and_a_wrong_known_one_is_disputed(staff):
    labels = table(staff, "predicted_labels").set_index("id")
    assert list(labels)[:3] == ["label", "confidence", "known_label"]
    assert set(labels.index) == {*IDS, "alone"}
    assert set(labels.loc[UNLABELLED, "label"]) == {"c"}
    assert set(labels.loc[UNLABELLED, "known_label"]) == {""}
    assert labels.query("no_evidence").index.tolist() == ["alone"]
    assert labels.loc["alone", "confidence"] < 0.6
    disputed = table(staff, "disputed_labels")
    assert disputed[["id", "label", "known_label"]].to_numpy().tolist() == [[MISLABELLED, "a", "c"]]


def test_a_formula_is_inert_in_every_csv_and_exact_in_its_twin(staff):
    for path in staff.path.glob("reports/study/staff/*.csv"):
        cells = [cell for row in csv.reader(path.read_text().splitlines()) for cell in row]
        assert not any(cell.startswith("=") for cell in cells)
    assert b"\n'=SUM(A1)," in staff.report()["staff/predicted_labels.csv"]
    assert "=SUM(A1)" in table(staff, "predicted_labels")["id"].tolist()


def test_changing_top_or_pairs_or_the_nodes_asked_about_retrains_nothing(copy):
    before = table(copy, "predicted_links")
    (copy.path / "pairs.csv").write_text("source,target\np1,007\nalone,p1\n007,p1\n")
    (copy.path / "some.csv").write_text(f"id\n{before['source'][2]}\n")
    changed = study(pairs="pairs.csv", only_nodes="some.csv") | {"predict": {"top": 2}}
    assert copy.run(changed).learners == set()

    ((*_, score),) = nx.resource_allocation_index(GRAPH, [("p1", "007")])
    scored = table(copy, "scored_pairs")
    assert scored["source"].tolist() == ["p1", "alone", "007"]
    np.testing.assert_allclose(scored["score"], [score, 0, score], rtol=1e-6)
    links = table(copy, "predicted_links")
    assert len(links) == 2
    assert (links[["source", "target"]] == before["source"][2]).any(axis=1).all()
    assert set(table(copy, "links_by_node")["source"]) == {before["source"][2]}


def test_a_setting_that_changes_the_winner_changes_the_predictions_in_the_same_run(copy):
    before = copy.report()
    weak = {"resource_allocation": {"method": "deepwalk", "dimensions": 1}}
    swapped = study() | {"methods": {"local": {"method": "common_neighbours"}} | weak}
    assert "scored by local" in copy.run(swapped).output
    links = table(copy, "predicted_links")
    assert (links["score"] == links["shared_count"]).all()

    assert copy.run(study()).rules == {"publish_summary", "publish_predictions"}
    assert copy.report() == before
    assert copy.run(study()).jobs == []
