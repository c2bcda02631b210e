import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.metrics import roc_auc_score

from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import are_non_edges, count_non_edges, sample_non_edges
from graphchorus.methods.base import Context
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.ranker import features
from graphchorus.methods.ranker.examples import draw_sample
from graphchorus.methods.ranker.features import Description
from graphchorus.methods.ranker.structure import TWO_STEP_PATHS, Limits
from graphchorus.methods.scorers.boosted_pairs import BoostedPairs
from tests.graphs import bipartite_graph, community_graph, random_graph

either_kind = pytest.mark.parametrize("negatives", ["uniform", "hard"])


def fitted(graph, negatives="uniform"):
    """A function that scores pairs."""
    method = BoostedPairs(negatives=negatives, max_links=1000, trees=30, learning_rate=0.3)
    context = Context(np.random.default_rng(0))
    model = method.fit(graph, context)
    return lambda pairs: method.score(graph, model, pairs, context)


def auc(visible, links, non_links, negatives="uniform"):
    scores = fitted(visible, negatives)(np.vstack([links, non_links]))
    return roc_auc_score(np.arange(len(scores)) < len(links), scores)


def held_out(graph):
    rng = np.random.default_rng(1)
    links = rng.permutation(graph.edges)[: len(graph.edges) // 5]
    return graph.without(links), links, sample_non_edges(graph, 1000, rng)


def test_scoring_does_not_load_lightgbm(tmp_path):
    graph = random_graph()
    model = BoostedPairs(max_links=50, trees=2).fit(graph, Context(np.random.default_rng(0)))
    np.savez(tmp_path / "saved.npz", **model, **graph.to_arrays())
    script = """
import sys, numpy
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.scorers.boosted_pairs import BoostedPairs
saved = dict(numpy.load(sys.argv[1]))
graph = Graph.from_pairs(int(saved["n_nodes"]), saved["edges"])
BoostedPairs().score(graph, saved, graph.edges, Context(None))
sys.exit("lightgbm" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "saved.npz"], check=True)


@either_kind
def test_a_training_link_is_hidden_from_the_graph_that_describes_it(negatives, monkeypatch):
    distances, describe = [], Description.describe

    def watched(self, pairs):
        columns = describe(self, pairs)
        distances.extend(columns["distance"])
        return columns

    monkeypatch.setattr(Description, "describe", watched)
    fitted(random_graph(), negatives)
    assert min(distances) == 2


def test_weights_tell_which_paths_matter():
    strong, _ = community_graph(200, 10, inside=0.3, across=0)
    visible, links, non_links = held_out(strong)
    noisy = visible.including(sample_non_edges(strong, 3000, np.random.default_rng(2)))
    weights = np.where(visible.has_edges(noisy.edges), 20.0, 1.0)
    non_links = non_links[are_non_edges(noisy, non_links)]
    assert auc(replace(noisy, weights=weights), links, non_links) > 0.85
    assert auc(noisy, links, non_links) < 0.7


@either_kind
def test_a_link_is_told_from_its_reverse(negatives):
    rank = np.random.default_rng(0).permutation(200)
    downhill = Graph.from_pairs(200, rank[random_graph(200, 1500).edges], directed=True)
    visible, links, _ = held_out(downhill)
    assert auc(visible, links, links[:, ::-1], negatives) > 0.85


@either_kind
def test_reciprocity_is_learned(negatives):
    edges = random_graph(400, 800).edges
    mutual = Graph.from_pairs(400, np.vstack([edges, edges[:, ::-1]]), directed=True)
    assert auc(*held_out(mutual), negatives) > 0.85


@either_kind
def test_communities_are_found_across_the_sides_of_a_bipartite_graph(negatives):
    edges, sides = community_graph(300, 10, 0.4, 0.002)[0].edges, np.arange(300) % 2 == 1
    edges = edges[sides[edges].sum(axis=1) == 1]
    assert auc(*held_out(Graph.from_pairs(300, edges, sides=sides)), negatives) > 0.88


@pytest.mark.parametrize("kind", ["words", "table"])
def test_attributes_predict_links_that_no_path_does(kind):
    rng = np.random.default_rng(0)
    couples = np.arange(1200).reshape(-1, 2)
    if kind == "words":
        x = (rng.random((600, 200)) < 0.03).repeat(2, axis=0) | (rng.random((1200, 200)) < 0.02)
    else:
        age = rng.uniform(20, 80, 600).repeat(2) + rng.normal(size=1200)
        x = np.column_stack([age, rng.normal(5e4, 1e4, 1200)])
    graph = Graph.from_pairs(1200, couples, features=sparse.csr_array(x.astype(np.float32)))
    visible, links, _ = held_out(graph)
    strangers = np.column_stack([links[:, 0], np.roll(links[:, 1], 1)])
    assert auc(visible, links, strangers) > 0.9
    assert auc(replace(visible, features=None), links, strangers) < 0.6


@pytest.mark.parametrize(
    "graph",
    [random_graph(14, 22), random_graph(14, 30, directed=True), bipartite_graph(7, 9, 22)],
    ids=["undirected", "directed", "bipartite"],
)
@pytest.mark.parametrize("share", [1, 0.5])
def test_links_and_non_edges_are_drawn_as_often_as_their_offsets_allow_for(graph, share):
    rng, links = np.random.default_rng(0), graph.edges[::5][:4]
    candidates = Candidates(per_node=2).fit(graph.without(links), Context(rng))
    samples = [draw_sample(graph, links, candidates, share, len(links), rng) for _ in range(1500)]
    pairs, linked, _, offsets = map(np.concatenate, zip(*samples, strict=True))
    codes, first, counts = np.unique(graph.encode(pairs), return_index=True, return_counts=True)
    proposed, others = np.isin(codes, graph.encode(candidates["pairs"])), ~linked[first]
    kept = 1500 * np.where(proposed, 1, share)
    assert_allclose(counts[~others], kept[~others], rtol=0.1)
    assert others.sum() == count_non_edges(graph)
    expected = kept * np.exp(-offsets[first]) * 2 * len(links) / others.sum()
    assert (np.abs(counts - expected) < 4 * np.sqrt(expected))[others].all()
    assert counts[others & proposed].sum() == pytest.approx(
        expected[others & proposed].sum(), rel=0.02
    )


def test_hard_negatives_still_leave_distant_pairs_last():
    visible, links, non_links = held_out(community_graph(300, 10, 0.3, 0)[0])
    distant = non_links[np.not_equal(*(non_links // 30).T)]
    assert auc(visible, links, distant, "hard") > 0.99


def test_rows_that_are_cut_short_keep_scores_symmetric_and_blind_to_numbering(monkeypatch):
    monkeypatch.setattr(Limits, "on", lambda *_: Limits(fanout=2, reach=2))
    rng = np.random.default_rng(0)
    leaves = [rng.choice(np.arange(20, 420), 100, replace=False) for _ in range(20)]
    edges = np.column_stack([np.arange(20).repeat(100), np.concatenate(leaves)])
    graph, seen, describe = Graph.from_pairs(420, edges), [], Description.describe
    score, pairs = fitted(graph), sample_non_edges(graph, 3000, rng)
    assert_array_equal(score(pairs), score(pairs[:, ::-1]))
    monkeypatch.setattr(features, "PAIRS_AT_ONCE", 700)
    assert_array_equal(score(pairs)[:500], score(pairs[:500]))

    def watched(self, pairs):
        seen.append(self.degrees.nodes["degree"])
        return describe(self, pairs)

    monkeypatch.setattr(Description, "describe", watched)
    score(pairs)
    assert 120 < np.flatnonzero(seen[0] == 100).mean() < 300


@either_kind
@pytest.mark.parametrize(
    "graph",
    [
        random_graph(4, 0),
        random_graph(4, 1),
        random_graph(4, 3),
        random_graph(3, 2, directed=True),
        random_graph(8, 27),
        random_graph(8, 28),
        bipartite_graph(1, 4, 2),
        random_graph(5, 3, features=sparse.csr_array((5, 20), dtype=np.float32)),
    ],
    ids=["empty", "one", "three", "arcs", "nearly full", "full", "star", "blank attributes"],
)
def test_degenerate_graphs_get_finite_scores(graph, negatives):
    pairs = np.column_stack(np.triu_indices(graph.n_nodes, 1))
    assert np.isfinite(fitted(graph, negatives)(pairs)).sum() == len(pairs)


def test_hubs_shrink_the_fanout_until_the_paths_fit_the_budget():
    hubs = bipartite_graph(40, 5000, 120_000)
    d, fanout = hubs.degrees, Limits.on(hubs).fanout
    assert d @ d.clip(max=fanout) <= TWO_STEP_PATHS < d @ d.clip(max=2 * fanout)
    assert Limits.on(random_graph()).fanout > fanout
