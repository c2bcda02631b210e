from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse
from sklearn.metrics import roc_auc_score

from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import LinkScorer
from graphchorus.methods.registry import Registry
from graphchorus.steps.fits import Fits
from tests.graphs import community_graph, random_graph

SHORT_WALKS = {"walks": 2, "length": 10, "dimensions": 8}
REGISTRY = Registry({"node2vec": SHORT_WALKS, "struc2vec": SHORT_WALKS})
GRAPH = random_graph(60, 200, features=sparse.eye_array(60, format="csr", dtype=np.float32))
PAIRS = random_graph(60, 300, seed=1).edges
MODELS = [
    pytest.param({"method": "seal", "max_nodes": 12}, id="seal"),
    pytest.param({"method": "adnsl", "local_vectors": True}, id="adnsl"),
    pytest.param({"method": "wlnm"}, id="wlnm"),
]


def spec(method="seal", **settings):
    return REGISTRY.spec({"method": method, "epochs": 2, **settings}, LinkScorer, "method")


def prepared(graph, need, **settings):
    return Fits(graph, 0).run(spec(**settings).inputs[need])


def injected(graph):
    injected = spec(local_vectors=True).inputs["local"].on
    return Graph.from_arrays(Fits(graph, 0).run(injected))


def test_training_pairs_are_capped_edges_and_as_many_non_edges_with_a_tenth_carved_out():
    training = prepared(GRAPH, "pairs", max_links=150)
    assert_array_equal(GRAPH.has_edges(training["pairs"]), training["linked"])
    assert len(np.unique(training["pairs"], axis=0)) == 300
    assert np.bincount(2 * training["stopping"] + training["linked"]).tolist() == [135, 135, 15, 15]


def test_the_reverse_of_a_directed_edge_is_no_training_non_link():
    graph = random_graph(20, 150, directed=True)
    training = prepared(graph, "pairs")
    assert_array_equal(graph.adjacency[*training["pairs"].T] > 0, training["linked"])


def test_injection_adds_the_training_non_links_and_no_other_held_out_edge():
    whole = random_graph(30, 200)
    visible = whole.without(whole.edges[::2])
    training = prepared(visible, "pairs")
    non_links = training["pairs"][~training["linked"]]
    assert_array_equal(injected(visible).edges, visible.including(non_links).edges)
    # Blind draws hit held-out edges as often as any other non-edge: 100 of the 335.
    assert whole.has_edges(non_links).mean() == pytest.approx(100 / 335, abs=0.1)


def test_injected_edges_weigh_what_visible_ones_do():
    visible = random_graph(weighted=True)
    found = injected(visible)
    assert_array_equal(found.weights[visible.has_edges(found.edges)], visible.weights)
    assert np.isin(found.weights, visible.weights).all()


@pytest.mark.parametrize(("n_edges", "hops", "cap"), [(400, 2, 100), (5000, 1, 40)])
def test_a_denser_graph_gets_fewer_hops_and_nodes(n_edges, hops, cap):
    extracted = prepared(random_graph(200, n_edges), "subgraphs", max_links=50)
    assert (extracted["reach"][0], extracted["reach"][2]) == (hops, cap)
    assert np.diff(extracted["starts"]).max() <= cap


def test_the_variants_share_their_subgraphs_and_differ_in_two_switches():
    variants = [spec(name) for name in ("seal", "aseal", "dnsl", "adnsl")]
    assert all(v.inputs["subgraphs"] == variants[0].inputs["subgraphs"] for v in variants)
    switches = [(v.method.attention, "global" in v.inputs, "local" in v.inputs) for v in variants]
    assert switches == [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]


def test_in_the_papers_configuration_only_node2vec_sees_the_injected_graph():
    paper = spec("adnsl", local_vectors=True, global_injection=False).inputs
    assert paper["local"].on.inputs["pairs"] == paper["pairs"]
    assert paper["global"].on is None
    assert spec("adnsl", local_vectors=True, injection=False).inputs["local"].on is None


@pytest.mark.parametrize("model", MODELS)
def test_a_score_ignores_the_order_of_its_ends_and_the_other_pairs(model):
    runner, fitted = Fits(GRAPH, 0), spec(**model)
    scores = runner.score(fitted, PAIRS)
    assert len(np.unique(scores)) > 200
    assert_array_equal(runner.score(fitted, PAIRS[::-3, ::-1]), scores[::-3])
    assert_array_equal([runner.score(fitted, pair)[0] for pair in PAIRS[:5, None]], scores[:5])


@pytest.mark.parametrize("model", MODELS)
def test_the_same_seed_gives_the_same_bytes(model):
    first, again, other = (Fits(GRAPH, s).score(spec(**model), PAIRS) for s in (0, 0, 1))
    assert first.tobytes() == again.tobytes() != other.tobytes()


@pytest.mark.parametrize("model", MODELS)
def test_a_method_needs_none_of_the_settings_that_its_key_leaves_out(model):
    whole = spec(**model, max_links=100)
    bare = replace(whole, method=type(whole.method).parse(whole.method.model_dump(mode="json")))
    # The two have one key, so they must not share a store.
    assert_array_equal(Fits(GRAPH, 0).score(bare, PAIRS), Fits(GRAPH, 0).score(whole, PAIRS))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "edges",
    [[], [(0, 1)], [(i, i + 1) for i in range(9)], list(combinations(range(15), 2))],
    ids=["empty", "one edge", "isolated nodes", "complete"],
)
def test_tiny_graphs_get_finite_scores(model, edges):
    pairs = np.array([(0, 1), (2, 14), (13, 14), (3, 3)])
    runner = Fits(Graph.from_pairs(15, edges), 0)
    assert np.isfinite(runner.score(spec(**model), pairs)).all()
    assert runner.score(spec(**model), pairs[:0]).shape == (0,)


@pytest.mark.parametrize("method", ["seal", "adnsl", "wlnm"])
def test_hidden_links_within_communities_outscore_non_links(method):
    whole, rng = community_graph(120, 8, inside=0.4)[0], np.random.default_rng(0)
    hidden = rng.permutation(whole.edges)[:50]
    pairs = np.concatenate([hidden, sample_non_edges(whole, 50, rng)])
    fitted = spec(method, epochs=6, batch_size=32)
    scores = Fits(whole.without(hidden), 0).score(fitted, pairs)
    assert roc_auc_score(whole.has_edges(pairs), scores) > 0.8


def test_attributes_count_unless_switched_off():
    bare = Fits(replace(GRAPH, features=None), 0).score(spec(), PAIRS)
    assert_array_equal(Fits(GRAPH, 0).score(spec(attributes=False), PAIRS), bare)
    assert not np.allclose(Fits(GRAPH, 0).score(spec(), PAIRS), bare)


@pytest.mark.parametrize("method", ["seal", "wlnm"])
def test_training_stops_when_the_carved_pairs_stop_improving_and_notes_its_curves(method):
    curves = Fits(GRAPH, 0).notes(spec(method, epochs=50, patience=2))["curves"]
    assert list(curves) == ["train_loss", "valid_loss", "valid_error"]
    assert len(curves["train_loss"]) == np.argmin(curves["valid_loss"]) + 3 < 50


def test_the_memory_asked_for_the_subgraphs_covers_them():
    graph = random_graph(200, 8000)
    extraction = spec(max_links=1000, max_nodes=100).inputs["subgraphs"]
    size = sum(array.nbytes for array in Fits(graph, 0).run(extraction).values())
    assert (
        1 < size / 10**6 < extraction.method.megabytes(GraphStats(200, 8000, graph.degrees.max()))
    )


@pytest.mark.parametrize(
    ("need", "settings", "caps"),
    [
        ("pairs", {"max_links": 199}, {"max_links": 199}),
        ("pairs", {"max_links": 200}, None),
        ("subgraphs", {"max_nodes": 12}, {"max_nodes": 12}),
        ("subgraphs", {"max_nodes": 61}, None),
    ],
)
def test_a_cap_is_noted_only_where_it_binds(need, settings, caps):
    assert Fits(GRAPH, 0).notes(spec("adnsl", **settings).inputs[need]).get("caps") == caps


def test_the_torch_model_of_other_devices_learns_what_the_kernel_does():
    fitted = spec("adnsl", local_vectors=True, epochs=1)
    # Any device but plain `cpu` trains with torch.
    by_kernel, by_torch = (Fits(GRAPH, 0, device=d).run(fitted) for d in ("cpu", "cpu:0"))
    assert by_kernel.keys() == by_torch.keys()
    assert any((own != by_torch[name]).any() for name, own in by_kernel.items())
    for name, own in by_kernel.items():
        assert np.abs(own - by_torch[name]).mean() < 1e-3, name
