"""A chorus and a tuned method, from a config to predictions."""

from contextlib import chdir

import pandas as pd
import pytest

from tests.graphs import community_graph
from tests.workflow.direct import planned, run_directly

MEMBERS = ["random", "resource_allocation", "spectral"]
METHODS = {
    "chorus": {"members": MEMBERS, "max_links": 400},
    "tuned": {"method": "spectral", "grid": {"dimensions": [1, 4]}, "tune": True},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("chorus")
    graph, teams = community_graph(160, 4, inside=0.3, across=0.005)
    pd.DataFrame(graph.edges, columns=["source", "target"]).to_csv(path / "e.csv", index=False)
    cliques = community_graph(160, 16, inside=0.8, across=0.002)[0].edges
    pd.DataFrame(cliques, columns=["source", "target"]).to_csv(path / "cliques.csv", index=False)
    pd.Series(teams, name="team").to_csv(path / "n.csv", index_label="id")
    return path


def run(folder, name, edges="e.csv", **experiments):
    datasets = {"d": {"edges": edges, "nodes": "n.csv", "label": "team"}}
    study = {"name": name, "datasets": datasets, "methods": METHODS, "experiments": experiments}
    with chdir(folder):
        run_directly(plan := planned(study | {"effort": "quick", "embeddings": False}))
    return plan, folder / "reports" / name


def test_a_chorus_predicts_in_place_of_its_members_and_shows_which_agree(folder):
    _, report = run(
        folder, "a", "cliques.csv", e={"task": "links", "methods": [*MEMBERS, "chorus"]}
    )
    assert "scored by chorus: it weighs its 3 members" in (report / "summary.md").read_text()
    agreeing = pd.read_parquet(report / "d/predicted_links.parquet")["agreeing_members"]
    share = {member: agreeing.str.contains(member).mean() for member in MEMBERS}
    assert share["random"] < 0.1
    assert max(share.values()) > 0.6


def test_tuning_finds_the_better_trial_for_links_and_for_labels_and_refits_it_alone(folder):
    tasks = {task: {"task": task, "methods": "tuned"} for task in ("links", "nodes")}
    plan, report = run(folder, "b", **tasks)
    weights = pd.read_csv(report / "weights.csv")
    chosen = weights[weights["weight"] == 1]
    assert set(chosen["experiment"]) == set(tasks)
    assert set(chosen["member"]) == {"spectral(dimensions=4)"}
    assert "scored by tuned as spectral(dimensions=4)" in (report / "summary.md").read_text()
    final = [s for s in plan.steps.values() if s.subject.startswith("spectral on all of")]
    fitted = [s for s in final if s.stage == "score_pairs" and (folder / s.folder).exists()]
    assert len(fitted) == 1


def test_without_validation_links_a_chorus_carves_its_own(folder):
    plan, report = run(folder, "c", e={"task": "links", "methods": "chorus", "split": {"valid": 0}})
    assert "carve_validation" in {step.stage for step in plan.steps.values()}
    weights = pd.read_csv(report / "weights.csv").set_index("member")["weight"]
    assert weights["random"] < 0.1
