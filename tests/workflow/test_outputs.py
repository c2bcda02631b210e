"""What a run on the user's own files leaves and says."""

import os

import numpy as np
import pandas as pd
import pytest

import graphchorus
from tests.graphs import community_graph
from tests.workflow.harness import Folder

EDGES = "my {data} $HOME's/links.csv"
STUDY = {
    "name": "staff",
    "predict": False,
    "datasets": {"staff": {"edges": EDGES, "nodes": "people.csv", "label": "team"}},
    "methods": {
        "gcn": {"epochs": 30},
        "el_gnn": {"members": ["gcn", "node2vec"]},
        "learned": {"method": "node2vec", "head": "logistic_hadamard"},
    },
    "experiments": {
        "links": {"task": "links", "methods": ["learned"], "metrics": ["auc"], "seeds": 1},
        "nodes": {"task": "nodes", "methods": ["majority", "gcn", "el_gnn"], "seeds": 1},
    },
}
IDS = ["007", "7", "NA", "=SUM(A1)", *(f"p{k}" for k in range(116)), "alone"]


def write_files(path):
    graph, team = community_graph(120, 3, inside=0.25, across=0.01)
    (path / EDGES).parent.mkdir()
    pd.DataFrame(np.array(IDS)[graph.edges], columns=["source", "target"]).to_csv(
        path / EDGES, index=False
    )
    people = pd.DataFrame({"id": IDS, "team": [*np.array(["a", "b", "c"])[team], ""]})
    people.to_csv(path / "people.csv", index=False)


@pytest.fixture(scope="module")
def staff(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("staff"))
    write_files(folder.path)
    folder.first = folder.run(STUDY)
    return folder


def test_metrics_has_a_row_for_each_method_part_and_metric(staff):
    metrics = staff.metrics("staff")
    assert list(metrics) == ["dataset", "experiment", "method", "seed", "part", "metric", "value"]
    values = metrics.set_index(["method", "part", "metric"])["value"]
    assert len(values) == 2 + 3 * 2 * 2
    assert values["learned", "test", "auc"] > 0.7
    assert values["el_gnn", "test", "accuracy"] > 0.9
    assert values["majority", "test", "accuracy"] == pytest.approx(1 / 3, abs=0.05)


def test_the_run_ends_with_the_summarys_tables_and_where_the_files_are(staff):
    ending = staff.first.output.partition("\nIn all")[2]
    summary = staff.report("staff")["summary.md"].decode()
    auc = staff.metrics("staff").query("metric == 'auc' and part == 'test'")["value"].item()
    (row,) = (line for line in summary.splitlines() if line.startswith("| learned"))
    assert row.split("|")[2].strip() == f"{100 * auc:.1f}"
    assert row in ending
    assert "reports/staff/metrics.csv" in ending
    assert "list of neighbours stands in for them in gcn, el_gnn" in summary


def test_a_trained_models_curves_are_in_the_report(staff):
    curves = pd.read_csv(staff.path / "reports/staff/curves.csv")
    by_epoch = curves.query("method == 'gcn'").pivot(index="epoch", columns="curve", values="value")
    assert by_epoch.index.tolist() == list(range(1, 31))
    assert by_epoch["train_loss"][1] == pytest.approx(np.log(3), abs=0.1)
    assert by_epoch["valid_loss"][30] < by_epoch["valid_loss"][1]


def test_each_experiment_has_a_figure(staff):
    for experiment in STUDY["experiments"]:
        assert staff.report("staff")[f"figures/{experiment}.png"].startswith(b"\x89PNG")
        assert staff.report("staff")[f"figures/{experiment}.pdf"].startswith(b"%PDF")


def test_snakemakes_own_report_has_the_results_with_their_captions(staff, tmp_path):
    staff.run(STUDY, "--report", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    for words in ("index.html", "links.png", "comparisons.csv", "Shaded rows are the winner"):
        assert words in page


def test_exported_vectors_are_the_librarys_under_the_ids_as_typed(staff):
    table = pd.read_parquet(staff.path / "reports/staff/staff/embeddings/learned.parquet")
    assert sorted(table["id"]) == sorted(IDS)
    assert table.query("no_evidence")["id"].tolist() == ["alone"]
    graph = graphchorus.read_graph(edges=staff.path / EDGES, nodes=staff.path / "people.csv")
    expected = graphchorus.embed(graph, "node2vec", seed=0)
    pd.testing.assert_frame_equal(table.set_index("id")[expected.columns], expected, rtol=0, atol=0)


def test_the_cache_holds_no_pickles(staff):
    for archive in staff.path.glob("results/*/*/*.npz"):
        assert all(array.dtype != object for array in np.load(archive).values())
    suffixes = {path.suffix for path in staff.path.glob("results/*/*/*")}
    assert suffixes - {""} == {
        *(".npz", ".json", ".parquet", ".log", ".tsv", ".graph", ".annotations"),
        *(".csv", ".md", ".tex", ".html", ".zip", ".png", ".pdf"),
    }


def test_one_core_and_two_give_the_same_bytes(staff, folder):
    write_files(folder.path)
    folder.run(STUDY, cores=2)
    ours, theirs = folder.report("staff"), staff.report("staff")
    assert ours.keys() == theirs.keys()
    # The summary's stamp holds the digests of the timed files.
    differing = {file for file in ours if ours[file] != theirs[file]}
    timed = {"costs.csv", "summary.md", "index.html", "figures.zip"}
    assert {file for file in differing if not file.startswith(".summary-")} <= timed


def test_data_is_known_by_its_content_and_not_by_its_date(staff, tmp_path):
    folder = staff.copy(tmp_path)
    (folder.path / EDGES).touch()
    assert folder.run(STUDY).jobs == []

    with (folder.path / EDGES).open("a") as file:
        file.write("# The same graph.\n")
    assert folder.run(STUDY).learners == set()

    with (folder.path / EDGES).open("a") as file:
        file.write("alone,007\n")
    os.utime(folder.path / EDGES, (0, 0))
    assert "embed_nodes" in folder.run(STUDY, "--dry-run").output
