import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist

from graphchorus.common.errors import InputError
from graphchorus.graph.features import standardise_columns
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.preparations import _closeness, feature_graph
from graphchorus.methods.preparations.feature_graph import MEAN_DEGREES, FeatureGraph

N = 90
rng = np.random.default_rng(0)
WORDS = (rng.random((N, 60)) < 0.2).astype(float)
TABLE = (rng.normal(size=(N, 3)) * [1, 100, 1e4]).astype(np.float32).astype(float)
# As in TF-IDF, with one word so common that its column could pass for a measurement.
WEIGHTED = ((WORDS + (np.arange(60) == 0) * (rng.random((N, 1)) < 0.5)) * rng.random((N, 60))) / 4
WEIGHTED = WEIGHTED.astype(np.float32).astype(float)

SHARED = WORDS @ WORDS.T
JACCARD = SHARED / (WORDS.sum(axis=1)[:, None] + WORDS.sum(axis=1) - SHARED)
STANDARD = TABLE / TABLE.std(axis=0)


@pytest.fixture(autouse=True)
def _small_tiles(monkeypatch):
    monkeypatch.setattr(_closeness, "TILE_SIDE", 32)


def build(features, **settings):
    graph = Graph.from_pairs(len(features), [], features=sparse.csr_array(features, dtype="f4"))
    return FeatureGraph(**settings).fit(graph, Context(np.random.default_rng(0)))


def as_set(pairs):
    return {tuple(sorted(pair)) for pair in pairs.tolist()}


def pairs_where(joined):
    return as_set(np.argwhere(np.triu(joined, 1)))


@pytest.mark.parametrize(
    ("features", "settings", "joined"),
    [
        (WORDS, {"threshold": 4}, SHARED > 4),
        (WORDS, {"threshold": 0}, SHARED > 0),
        (WORDS, {"threshold": 60}, SHARED > 60),
        (WORDS * 3, {"threshold": 4, "similarity": "shared_words"}, SHARED > 4),
        (WORDS, {"threshold": 0.25, "similarity": "jaccard"}, JACCARD > 0.25),
        (WEIGHTED, {"threshold": 0.6, "similarity": "minkowski"}, cdist(WEIGHTED, WEIGHTED) < 0.6),
        (TABLE, {"threshold": 1}, cdist(STANDARD, STANDARD) < 1),
        (TABLE, {"threshold": 1, "p": 1}, cdist(STANDARD, STANDARD, "cityblock") < 1),
    ],
)
def test_a_threshold_joins_the_pairs_that_pass_it(features, settings, joined):
    graph = build(features, **settings)
    assert as_set(graph["pairs"]) == pairs_where(joined)
    assert graph["sizes"].tolist() == [len(pairs_where(joined))]
    assert graph["thresholds"].tolist() == [settings["threshold"]]


def test_each_candidate_is_the_loosest_threshold_within_a_mean_degree():
    graph = build(WORDS)
    loosest = {
        min(t for t in range(60) if 2 * len(pairs_where(t < SHARED)) <= degree * N)
        for degree in MEAN_DEGREES
    }
    assert graph["thresholds"].tolist() == sorted(loosest, reverse=True)
    for threshold, size in zip(graph["thresholds"], graph["sizes"], strict=True):
        assert as_set(graph["pairs"][:size]) == pairs_where(threshold < SHARED)


def test_distances_without_ties_meet_each_mean_degree_exactly():
    graph = build(TABLE)
    assert_array_equal(2 * graph["sizes"] / N, MEAN_DEGREES)
    distances = np.sort(cdist(STANDARD, STANDARD)[np.triu_indices(N, 1)])
    assert_allclose(graph["thresholds"], distances[graph["sizes"]])


@pytest.mark.parametrize("old", [False, True])
def test_a_stored_distance_between_words_keeps_its_scale_on_a_newer_graph(old):
    graph = Graph.from_pairs(N, [], features=sparse.csr_array(WEIGHTED, dtype="f4"))
    fitted = build(WEIGHTED, similarity="minkowski", threshold=0.6)
    stored = {k: own for k, own in fitted.items() if not (old and k == "words_as_given")}
    carried = FeatureGraph(similarity="minkowski").carry(graph, stored, Context(rng))
    x = standardise_columns(sparse.csr_array(WEIGHTED)).toarray() if old else WEIGHTED
    assert as_set(carried["pairs"]) == pairs_where(cdist(x, x) < 0.6)
    assert (as_set(carried["pairs"]) == as_set(fitted["pairs"])) != old


def test_renumbering_the_nodes_only_renumbers_the_graph():
    order = np.random.default_rng(1).permutation(N)
    plain, shuffled = build(WORDS), build(WORDS[order])
    assert_array_equal(plain["sizes"], shuffled["sizes"])
    assert as_set(order[shuffled["pairs"]]) == as_set(plain["pairs"])


@pytest.mark.parametrize("features", [np.ones((N, 3)), np.zeros((N, 3)), np.full((N, 3), 2.5)])
def test_nodes_that_all_tie_are_not_joined(features):
    assert build(features)["sizes"].tolist() == [0]


def test_a_tiny_table_gets_finite_thresholds():
    assert np.isfinite(build(TABLE[:3])["thresholds"]).all()


def test_too_loose_a_threshold_is_refused_with_one_that_works(monkeypatch):
    monkeypatch.setattr(feature_graph, "MAX_PAIRS", 2000)
    with pytest.raises(InputError, match="threshold: 0 would join more than 2,000 pairs") as error:
        build(WORDS, threshold=0)
    offered = float(re.search(r"at least (\d+)", str(error.value))[1])
    assert len(build(WORDS, threshold=offered)["pairs"]) <= 2000
    assert len(pairs_where(offered - 1 < SHARED)) > 2000
