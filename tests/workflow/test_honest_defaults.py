"""Graphs on which a careless default would flatter a method, or promise what it does not give."""

import re
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from tests.graphs import community_graph, hub_graph
from tests.workflow.direct import planned, run_directly

TREES = nx.disjoint_union_all(nx.random_labeled_tree(120, seed=seed) for seed in range(5))


@pytest.fixture(autouse=True)
def _work_in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(edges, methods, entry=None, predict=False, variants=None, **experiment):
    """The summary and the mean test scores."""
    pd.DataFrame(list(edges), columns=["source", "target"]).to_csv("edges.csv", index=False)
    experiment = {"task": "links", "methods": methods, "seeds": 1} | experiment
    variants = {"boosted_pairs": {"trees": 40}} | (variants or {})
    study = {"datasets": {"d": {"edges": "edges.csv"} | (entry or {})}, "predict": predict}
    plan = planned(
        study | {"experiments": {"e": experiment}, "embeddings": False, "methods": variants}
    )
    run_directly(plan, page=False)
    metrics = pd.read_csv("reports/study/metrics.csv").query("part == 'test'")
    scores = metrics.groupby(["method", "metric"])["value"].mean()
    return Path("reports/study/summary.md").read_text(), scores


def test_edgeless_nodes_change_no_score_unless_the_split_asks_for_them():
    edges, methods = hub_graph(400)[0].edges, ["preferential_attachment", "boosted_pairs"]
    pd.DataFrame({"id": range(4000)}).to_csv("nodes.csv", index=False)
    _, plain = run(edges, methods, seeds=2)
    _, listed = run(edges, methods, {"nodes": "nodes.csv"}, seeds=2)
    _, published = run(edges, methods[:1], {"nodes": "nodes.csv"}, split={"negatives": "any"})
    assert listed[methods[0]].to_dict() == pytest.approx(plain[methods[0]].to_dict(), abs=0.03)
    assert listed[methods[1], "auc"] == pytest.approx(plain[methods[1], "auc"], abs=0.02)
    assert published[methods[0], "auc"] > 0.95 > plain[methods[0], "auc"] + 0.2


@pytest.mark.parametrize(
    ("predict", "headline"),
    [
        (True, "The links that boosted_pairs lists are no better than guesses."),
        (False, "These scores may only measure the split."),
    ],
)
def test_on_random_trees_a_high_auc_is_not_the_verdict(predict, headline):
    summary, scores = run(TREES.edges, ["random", "boosted_pairs"], predict=predict, metrics="auc")
    assert scores["boosted_pairs", "auc"] > 0.75
    assert f"**{headline}**" in summary


def test_a_list_that_finds_links_says_how_many_beside_guessing():
    summary, _ = run(community_graph()[0].edges, ["random", "jaccard"], predict=True)
    hits, guessed = re.search(r"held ([\d.]+) of them; guessing gets ([\d.]+\d)", summary).groups()
    assert "**jaccard beats the controls.**" in summary
    assert float(hits) > 2 * float(guessed) > 0.5


def test_the_winner_is_the_method_that_predicts_even_if_another_has_the_best_auc(monkeypatch):
    # A chorus that learns from no link, and never hands over to a member.
    monkeypatch.setattr("graphchorus.methods.ensembles.link_chorus.CLEARLY", 99)
    monkeypatch.setattr("graphchorus.methods.ranker.ranker.draw_folds", lambda *_: [])
    edges = community_graph()[0].edges
    chorus = {"members": ["katz", "jaccard"]}
    summary, _ = run(edges, ["katz", "chorus"], None, True, {"chorus": chorus}, metrics="auc")
    validated = pd.read_csv("reports/study/metrics.csv").query("part == 'valid'")
    assert validated.set_index("method")["value"].idxmax() == "katz"
    assert re.findall(r"^\| (\w+) .*\| +picked ", summary, re.MULTILINE) == ["chorus"]
    assert "- chorus makes the predictions" in summary
    assert "scored by chorus" in summary


def test_the_random_control_is_chance_itself():
    _, scores = run(community_graph()[0].edges, ["random"], metrics=["auc", "mrr", "hits@10"])
    expected = {"auc": 0.5, "mrr": np.mean(1 / np.arange(1, 102)), "hits@10": 10 / 101}
    assert scores["random"].to_dict() == pytest.approx(expected, abs=1e-6)


def test_with_several_labels_the_table_scores_what_the_verdict_says():
    graph, community = community_graph(1200, 4, inside=0.04, across=0.002)
    chances = np.where(np.arange(16) % 4 == community[:, None], 0.35, 0.02)
    truth = np.random.default_rng(0).random(chances.shape) < chances
    cells = [";".join(f"t{k}" for k in np.flatnonzero(row)) for row in truth]
    pd.DataFrame({"tags": cells}).to_csv("nodes.csv", index_label="id")
    entry = {"nodes": "nodes.csv", "label": "tags", "label_separator": ";"}
    summary, scores = run(graph.edges, ["spectral"], entry, True, task="nodes", seeds=3)
    table = pd.read_csv("reports/study/d/predicted_labels.csv").dropna(subset="known_label")
    known, given = (table[column].str.get_dummies(" | ") for column in ("known_label", "label"))
    delivered = f1_score(known, given.reindex(columns=known.columns, fill_value=0), average="micro")
    # One label a node, which a cut at one half gives, gets under 0.3 here.
    assert delivered > 0.42
    assert delivered == pytest.approx(scores["spectral", "micro_f1"], abs=0.04)
    assert f"a micro_f1 of {delivered:.1%}" in summary
