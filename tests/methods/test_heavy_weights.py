from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import graphchorus
from graphchorus.graph.heavy_weights import compressed
from tests.graphs import community_graph
from tests.methods.embedding import embed, separation
from tests.workflow.direct import planned, run_directly

GRAPH, COMMUNITY = community_graph()
NORMAL = np.random.default_rng(0).normal(size=len(GRAPH.edges))
HEAVY = replace(GRAPH, weights=np.exp(4 * NORMAL))


@pytest.mark.parametrize("method", ["line", "gcn_stack", "node2vec", "spectral"])
def test_heavy_tailed_weights_do_not_hide_the_communities(method):
    unweighted, heavy, as_read = (
        separation(embed(graph, method), COMMUNITY)
        for graph in (GRAPH, HEAVY, replace(HEAVY, compress_weights=False))
    )
    assert heavy > unweighted - 0.03 > as_read


def test_ordinary_weights_stay_as_read():
    lesmis = graphchorus.read_graph(builtin="lesmis")
    for graph in (GRAPH, lesmis, replace(GRAPH, weights=np.exp(NORMAL))):
        assert_array_equal(compressed(graph).weights, graph.weights)


def test_outliers_do_not_flatten_the_other_weights():
    weights = np.where(NORMAL > 0, 10.0, 1.0)
    weights[:3] = 1e9
    assert_array_equal(compressed(replace(GRAPH, weights=weights)).weights, weights.clip(max=10))


@pytest.mark.parametrize("spread", [4, 150])
def test_compression_keeps_the_order_of_the_weights_and_ignores_their_unit(spread):
    ours, rescaled = (
        compressed(replace(GRAPH, weights=unit * np.exp(spread * NORMAL))).weights
        for unit in (1, 1e-6)
    )
    assert np.all(np.diff(ours[np.argsort(NORMAL)]) >= 0)
    assert len(set(ours)) > 0.98 * len(ours)
    assert_allclose(ours / ours.max(), rescaled / rescaled.max())


@pytest.mark.parametrize("keys", [{}, {"compress_weights": False}])
def test_the_workflow_compresses_as_the_library_does_unless_the_dataset_says_not(
    keys, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame(HEAVY.edges, columns=["source", "target"]).assign(weight=HEAVY.weights)
    table.to_csv("e.csv", index=False)
    dataset, links = {"edges": "e.csv", **keys}, {"task": "links", "methods": "line", "seeds": 1}
    run_directly(
        planned({"datasets": {"d": dataset}, "experiments": {"e": links}, "predict": False})
    )
    vectors = pd.read_parquet("reports/study/d/embeddings/line.parquet").set_index("id")
    expected = graphchorus.embed(graphchorus.read_graph(**dataset), "line")
    assert_array_equal(vectors[expected.columns], expected)
    found = separation(expected.to_numpy(), COMMUNITY[expected.index.astype(int)])
    assert found < 0.6 if keys else found > 0.85
