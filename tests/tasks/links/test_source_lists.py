"""The metrics over all targets, and the splits that go with them."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import ndcg_score

import graphchorus as gc
from graphchorus.evaluation.top_lists import list_estimate
from graphchorus.graph.ends import Ends
from graphchorus.graph.graph import LINK, TEST, VALID
from graphchorus.io.builtin.numbered import public_rows
from graphchorus.tasks.links import comparison
from graphchorus.tasks.links.public_split import PublicLinks
from graphchorus.tasks.links.source_lists import SourceLists
from graphchorus.tasks.links.splits import ListedLinks, PerSourceLinks
from tests.graphs import as_graph, bipartite_graph, random_graph

METRICS = ["recall@5", "ndcg@5", "coverage@5"]


def hidden(graph):
    part = PerSourceLinks(test=0.3, valid=0).split(graph, np.random.default_rng(0))["test"]
    ends = Ends.of(graph)
    pairs = np.array([(u, v) for u in ends.sources for v in ends.targets if u != v])
    return part, pairs[~part.visible.has_edges(pairs)]


def test_the_metrics_equal_a_plain_recomputation():
    part, pairs = hidden(graph := bipartite_graph())
    scores = np.random.default_rng(1).random(len(pairs))
    lists = SourceLists(part.visible, part.positives, 99).of(pairs, scores, False)
    table = pd.DataFrame(
        {"u": pairs[:, 0], "v": pairs[:, 1], "s": scores, "y": graph.has_edges(pairs)}
    )
    users = [
        own.sort_values("s", ascending=False) for _, own in table.groupby("u") if own["y"].any()
    ]
    recalls = [own["y"][:5].sum() / own["y"].sum() for own in users]
    recall, ndcg, coverage = (list_estimate(metric, lists) for metric in METRICS)
    assert recall.value == pytest.approx(np.mean(recalls))
    assert recall.influence @ recall.influence == pytest.approx(np.var(recalls) / len(users))
    assert ndcg.value == pytest.approx(
        np.mean([ndcg_score([t["y"]], [t["s"]], k=5) for t in users])
    )
    assert coverage.value == len({v for own in users for v in own["v"][:5]}) / 30


@pytest.mark.parametrize("graph", [bipartite_graph(8, 30, 70), random_graph(12, 36)])
def test_chance_is_the_mean_of_random_lists(graph):
    (part, pairs), rng = hidden(graph), np.random.default_rng(1)
    asked = SourceLists(part.visible, part.positives, 99)
    draws = [asked.of(pairs, rng.random(len(pairs)), False) for _ in range(1000)]
    for metric in METRICS:
        values = [list_estimate(metric, lists).value for lists in draws]
        assert asked.by_chance(metric)[0] == pytest.approx(np.mean(values), abs=0.01)


def test_each_source_loses_its_share_of_links_and_never_its_last():
    graph = bipartite_graph(300, 40, 1500)
    parts = PerSourceLinks(test=0.3, valid=0.2).split(graph, np.random.default_rng(0))
    degrees, test = graph.degrees[:300], np.bincount(parts["test"].positives[:, 0], minlength=300)
    assert (test.sum(), len(parts["valid"].positives)) == (450, 300)
    assert np.abs(test - 0.3 * degrees).max() < 1.2
    assert (parts["valid"].visible.degrees[:300] > 0).tolist() == (degrees > 0).tolist()


def test_a_two_mode_graph_is_judged_by_its_sources_lists(monkeypatch, tmp_path):
    graph = as_graph(bipartite_graph(150, 30, 900))
    tuned = {"method": "item_walk", "grid": {"beta": [0, 1]}, "tune": True}
    results = gc.evaluate(graph, methods=["random", "popularity", tuned], seeds=1)
    assert list(dict.fromkeys(results.metrics["metric"])) == ["ndcg@20", "recall@20", "coverage@20"]
    winner = results.weights.query("weight == 1")["member"].item()
    alone = gc.evaluate(graph, methods=[{"method": "item_walk", "beta": int(winner[-2])}], seeds=1)
    assert alone.ranking["mean"][0] in results.ranking["mean"].tolist()
    monkeypatch.setattr(comparison, "PAIRS_ONE_BY_ONE", 3300)
    sampled = gc.evaluate(graph, methods=["popularity", "katz"], seeds=1)
    summary = sampled.write_report(tmp_path).with_name("summary.md").read_text()
    assert (
        "links split, 10% test and 5% validation; all targets ranked for a sample of 110" in summary
    )


def test_a_published_split_hides_its_validation_links_from_the_test_view_too():
    graph, rivals = random_graph(), np.arange(12).reshape(6, 2)
    rows = [public_rows(TEST, LINK, graph.edges[:2]), public_rows(VALID, LINK, graph.edges[2:5])]
    graph = replace(
        graph, public_links=np.vstack([*rows, public_rows(TEST, np.arange(6) // 3, rivals)])
    )
    test = PublicLinks().split(graph, np.random.default_rng(0))["test"]
    assert test.visible.edges.tolist() == graph.edges[5:].tolist()
    assert test.ranked[1].tolist() == [graph.edges[1].tolist(), *rivals[3:].tolist()]
    with pytest.raises(gc.InputError, match="no published split"):
        gc.evaluate(as_graph(random_graph()), split={"kind": "public"})


def test_an_array_of_negatives_ranks_each_listed_link_among_its_own(tmp_path):
    graph = gc.read_graph(pd.DataFrame(random_graph().edges + 100, columns=["source", "target"]))
    links = graph.edges[[9, 3]]
    pd.DataFrame(graph.id_values[links]).to_csv(tmp_path / "test.csv", index=False, header=False)
    rivals = np.random.default_rng(0).permutation(graph.n_nodes)[:12].reshape(2, 3, 2)
    np.save(tmp_path / "hard.npy", graph.id_values[rivals])
    split = {
        "kind": "files",
        "test": tmp_path / "test.csv",
        "test_negatives": tmp_path / "hard.npy",
    }
    results = gc.evaluate(graph, methods=["popularity"], split=split, metrics=["mrr"], seeds=1)
    degrees = graph.without(links).degrees
    own, others = degrees[links].sum(axis=1)[:, None], degrees[rivals].sum(axis=2)
    ranks = 1 + (others > own).sum(axis=1) + (others == own).sum(axis=1) / 2
    assert results.ranking["mean"].item() == pytest.approx(np.mean(1 / ranks))
    for array, message in ((rivals[:1], r"should be \(2, negatives, 2\)"), (rivals, "not a node")):
        np.save(tmp_path / "hard.npy", array)
        with pytest.raises(gc.InputError, match=message):
            ListedLinks.parse(split).split(graph, np.random.default_rng(0))
