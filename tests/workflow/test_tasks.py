"""Edge labels, reconstruction, several labels a node, and parameter grids."""

import numpy as np
import pandas as pd
import pytest

from tests.graphs import community_graph
from tests.workflow.harness import Folder

GRAPH, TEAMS = community_graph(90, 3, inside=0.35, across=0.01)
ONCE = {"methods": ["deepwalk"], "seeds": 1}
STUDY = {
    "datasets": {
        "clubs": {
            "edges": "links.csv",
            "edge_label": "kind",
            "nodes": "people.csv",
            "label": "clubs",
            "label_separator": ";",
        }
    },
    "methods": {"sizes": {"method": "deepwalk", "grid": {"dimensions": [1, 128]}}},
    "experiments": {
        "by_column": {"task": "edge_labels", **ONCE, "methods": ["dpbcne"]},
        "by_ends": {"task": "edge_labels", "labels": "ends", **ONCE},
        "seen": {"task": "reconstruction", **ONCE},
        "nodes": {"task": "nodes", "methods": ["sizes", "gcn"], "metrics": "micro_f1", "seeds": 1},
    },
    "predict": False,
}


@pytest.fixture(scope="module")
def clubs(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("clubs"))
    u, v = GRAPH.edges.T
    links = pd.DataFrame({"source": u, "target": v, "kind": np.where(TEAMS[u], "work", "play")})
    links.to_csv(folder.path / "links.csv", index=False)
    people = pd.Series(np.array(["chess;go", "go;judo", "polo"])[TEAMS], name="clubs")
    people.to_csv(folder.path / "people.csv", index_label="id")
    folder.first = folder.run(STUDY, cores=2)
    return folder


def scores(folder):
    tested = folder.metrics().query("part == 'test'")
    return tested.set_index(["experiment", "method", "metric"])["value"]


def test_edges_are_classified_by_a_column_or_by_their_ends(clubs):
    assert scores(clubs)["by_column", "dpbcne", "micro_f1"] > 0.9
    assert scores(clubs)["by_ends", "deepwalk", "micro_f1"] > 0.9


def test_a_node_gets_several_labels_without_being_told_how_many(clubs):
    # One label a node could reach 0.75 at most.
    assert scores(clubs)["nodes", "gcn", "micro_f1"] > 0.9
    assert scores(clubs)["nodes", "sizes(dimensions=128)", "micro_f1"] > 0.9


def test_a_grid_expands_to_cached_variants_and_gets_its_figure(clubs):
    assert scores(clubs)["nodes", "sizes(dimensions=1)", "micro_f1"] < 0.9
    assert clubs.report()["figures/nodes(sizes).png"].startswith(b"\x89PNG")
    # One fit of 128 dimensions serves the grid, the other tasks and the export.
    assert clubs.first.jobs.count(("embed_nodes", "deepwalk")) == 2


def test_reconstruction_is_marked_as_measured_on_seen_edges(clubs):
    assert scores(clubs)["seen", "deepwalk", "auc"] > 0.85
    marked = clubs.metrics().query("note == 'measured on seen edges'")
    assert marked.equals(clubs.metrics().query("experiment == 'seen'"))
    heading = "seen (measured on seen edges) on clubs"
    assert heading in clubs.report()["summary.md"].decode()
    assert heading in clubs.first.output


def test_edge_vectors_are_exported_by_their_ends_ids(clubs):
    table = pd.read_parquet(clubs.path / "reports/study/clubs/embeddings/dpbcne.edges.parquet")
    assert table[["source", "target"]].to_numpy().tolist() == GRAPH.edges.astype(str).tolist()
    assert table.filter(like="z").shape == (len(GRAPH.edges), 128)
