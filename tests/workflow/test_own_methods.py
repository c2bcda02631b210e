"""A user's own file and a stock PyG model, from an installed wheel in an empty folder."""

import io

import pandas as pd
import pytest
import yaml

from tests.models.graphs import LINKS, NEWCOMERS, PEOPLE
from tests.workflow.harness import Folder
from tests.workflow.test_installing import OFFLINE, PIP, built_wheel

METHOD = """
import graphchorus as gc
from helpers import shared


class Mine(gc.LinkScorer):
    power: float = 1

    def score(self, graph, model, pairs, context):
        return shared(graph, pairs) / graph.degrees[pairs].sum(axis=1).clip(1) ** self.power
"""
HELPERS = """
def shared(graph, pairs):
    return (graph.adjacency[pairs[:, 0]] * graph.adjacency[pairs[:, 1]]).sum(axis=1)
"""
OFFERED = """
import graphchorus as gc


class Votes(gc.Classifier):
    def classify(self, graph, labels, context):
        votes = graph.adjacency[:, labels.train.nodes] @ labels.train.membership + 0.1
        return votes / votes.sum(axis=1, keepdims=True)
"""
GIN = {"method": "pyg", "model": "GIN", "epochs": 10}
STUDY = {
    "embeddings": False,
    "datasets": {"d": {"edges": "links.csv", "nodes": "people.csv", "label": "team"}},
    "methods": {
        "mine": {"method": "code/mine.py:Mine"},
        "gin": GIN,
        "both": {
            "method": "chorus",
            "members": ["mine", "gin", "jaccard"],
            "trees": 10,
            "max_links": 60,
        },
        "voices": {"method": "chorus", "members": ["votes", "gin"]},
    },
    "experiments": {
        "links": {
            "task": "links",
            "methods": ["both", "mine", "gin"],
            "metrics": ["auc"],
            "seeds": 1,
        },
        "nodes": {"task": "nodes", "methods": ["voices", "votes", "gin"], "seeds": 1},
    },
}
MODELS = "reports/study/d/models"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    builder = Folder(tmp_path_factory.mktemp("installed"))
    site = builder.path / "site-packages"
    builder.execute(*PIP, "install", *OFFLINE, "--target", site, built_wheel(builder))
    (site / "offered.py").write_text(OFFERED)
    (about := site / "offered-1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: offered\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[graphchorus.methods]\nvotes = offered:Votes\n")

    folder = Folder(builder.path / "empty")
    folder.prefer(site)
    folder.site = site
    (folder.path / "code").mkdir()
    (folder.path / "code/mine.py").write_text(METHOD)
    (folder.path / "code/helpers.py").write_text(HELPERS)
    LINKS[~LINKS.isin(NEWCOMERS).any(axis=1)].to_csv(folder.path / "links.csv", index=False)
    PEOPLE[~PEOPLE["id"].isin(NEWCOMERS)].to_csv(folder.path / "people.csv", index=False)
    LINKS.to_csv(folder.path / "newer.csv", index=False)
    PEOPLE.drop(columns="team").to_csv(folder.path / "newer_people.csv", index=False)
    (folder.path / "study.yaml").write_text(yaml.safe_dump(STUDY))
    folder.first = folder.command("run", "study.yaml")
    return folder


def test_they_reach_the_verdict_and_the_chorus(folder):
    weights = pd.read_csv(folder.path / "reports/study/weights.csv")
    assert set(weights["member"]) == {"mine", "gin", "jaccard", "votes", "pair_features"}
    ranking = pd.read_csv(folder.path / "reports/study/ranking.csv")
    assert {"mine", "gin", "votes"} <= set(ranking["method"])
    assert "votes" in folder.command("methods").output


def test_predict_gives_the_runs_tables_from_the_model_alone(folder):
    mine = ("--method", "code/mine.py:Mine")
    refused = folder.command("predict", f"{MODELS}/links.model", check=False)
    assert (refused.status, "--method FILE.py:Mine" in refused.output) == (1, True)
    links = folder.command("predict", f"{MODELS}/links.model", *mine).output
    assert links.encode() == folder.report()["d/predicted_links.csv"]
    labels = folder.command("predict", f"{MODELS}/nodes.model", "--method", "votes").output
    assert labels.encode() == folder.report()["d/predicted_labels.csv"]


def test_predict_takes_a_newer_graph_and_says_how_much_is_new(folder):
    newer = ("newer.csv", "--nodes", "newer_people.csv", "--for", "105", "175")
    run = folder.command("predict", f"{MODELS}/nodes.model", *newer, "--method", "votes")
    said, _, table = run.output.partition("\n")
    assert said.startswith("3 of 90 nodes (3%)")
    assert pd.read_csv(io.StringIO(table))["label"].tolist() == ["red", "blue"]

    (folder.path / "pairs.csv").write_text("source,target\n105,106\n105,180\n")
    more = ("--pairs", "pairs.csv", "--top", "2", "--out", "out", "--method", "code/mine.py:Mine")
    folder.command("predict", f"{MODELS}/links.model", "newer.csv", "--for", "105", *more)
    assert pd.read_csv(folder.path / "out/links_by_node.csv")["source"].tolist() == [105, 105]
    near, far = pd.read_csv(folder.path / "out/scored_pairs.csv")["score"]
    assert near > far


def test_an_edit_reruns_just_the_methods_jobs_and_what_stands_on_them(folder):
    (folder.path / "code/mine.py").write_text(METHOD + "# A remark.\n")
    assert folder.command("run", "study.yaml").jobs == []
    (folder.path / "code/helpers.py").write_text(HELPERS.replace("return", "return 2 *"))
    (folder.site / "offered.py").write_text(OFFERED.replace("0.1", "0.2"))
    run = folder.command("run", "study.yaml")
    assert {name for rule, name in run.jobs if rule == "score_pairs"} == {"Mine", "link_chorus"}
    assert run.learners == {"Votes"}


READER = """
from pathlib import Path

import graphchorus as gc


class Reader(gc.Embedder):
    table: Path

    def embed(self, graph, context):
        return context.rng.random((graph.n_nodes, int(self.table.read_text())))
"""


def test_a_method_that_names_a_file_runs_in_a_job_and_again_when_that_changes(tmp_path):
    folder = Folder(tmp_path)
    (tmp_path / "reader.py").write_text(READER)
    method = {"method": "reader.py:Reader", "table": "width.txt"}
    links = {"task": "links", "methods": [method], "metrics": ["auc"], "seeds": 1}
    study = {"datasets": {"d": {"builtin": "lesmis"}}, "experiments": {"links": links}}
    for width in "23":
        (tmp_path / "width.txt").write_text(width)
        assert folder.run(study | {"predict": False}, "embeddings").learners == {"Reader"}
