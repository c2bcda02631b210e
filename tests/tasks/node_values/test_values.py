"""Predicting numbers, from the label column to the intervals."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import graphchorus as gc
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.value_scale import ValueScale
from graphchorus.methods.base import Regressor
from graphchorus.methods.registry import Registry
from graphchorus.steps.fits import Fits
from graphchorus.tasks.node_values.holdout import SplitValues
from graphchorus.tasks.nodes.splits import FractionNodes
from tests.contract.methods import methods_playing, shortened
from tests.graphs import as_graph, community_graph, random_graph

GRAPH, GROUP = community_graph(1500, 15, inside=0.08, across=0.0005)
SIZE, NOISE, DRAW = np.random.default_rng(0).normal(size=(3, 1500))
LEVEL = GROUP / 5 + SIZE / 2 + NOISE / 4
HIDDEN = DRAW > 0
REGISTRY = Registry(shortened(epochs=40, walks=3, trees=40))
# The embedders share one head.
REGRESSORS = [
    name
    for name in methods_playing(Regressor)
    if name == "spectral" or not REGISTRY.spec(name, Regressor, "").method.is_head
]


def graph_of(values):
    features = sparse.csr_array(SIZE[:, None].astype(np.float32))
    return as_graph(GRAPH, values=np.where(HIDDEN, np.nan, values), features=features)


@pytest.mark.parametrize("truth", [1e6 * LEVEL, np.exp(1.5 * LEVEL)], ids=["even", "skewed"])
def test_intervals_cover_nine_in_ten_of_the_small_values_and_of_the_large(truth):
    table = gc.fit(graph_of(truth), "node_values", effort="quick").predict_nodes()
    assert [*table.columns[:5]] == ["id", "value", "low", "high", "known_value"]
    assert_array_equal(table["known_value"].isna(), HIDDEN)
    assert table["value"].corr(pd.Series(truth), "spearman") > 0.93
    covered = (table["low"] <= truth) & (truth <= table["high"])
    assert 0.87 <= covered[HIDDEN].mean() <= 0.93
    large = table["value"] > table["value"].quantile(0.7)
    assert min(covered[HIDDEN & large].mean(), covered[HIDDEN & ~large].mean()) > 0.83


@pytest.mark.parametrize(
    ("values", "logarithmic"),
    [
        (LEVEL, False),
        (np.exp(2 * LEVEL), True),
        (-np.exp(2 * LEVEL).round(), True),
        (0 * LEVEL, False),
    ],
)
def test_the_scale_is_logarithmic_for_a_long_tail_and_maps_back(values, logarithmic):
    scale = ValueScale.of(values)
    assert bool(scale.knee) == logarithmic
    assert_allclose(scale.restored(scale.scaled(values)), values, atol=1e-9)


def test_r2_ranks_the_methods_on_skewed_numbers_too():
    results = gc.evaluate(graph_of(np.exp(2 * LEVEL)), "node_values", ["mean"], seeds=1)
    assert results.metrics["metric"].iloc[0] == "r2"


def test_errors_are_reported_in_the_labels_unit_and_the_lower_one_wins(tmp_path):
    methods = ["mean", "label_propagation"]
    results = gc.evaluate(graph_of(1000 * LEVEL), "node_values", methods, seeds=3)
    rmse = results.ranking.query("metric == 'rmse'").set_index("method")
    assert rmse.loc["mean", "low"] < 1000 * LEVEL.std() < rmse.loc["mean", "high"]
    results.write_report(tmp_path)
    assert f"{rmse.loc['mean', 'mean']:.4g}" in (tmp_path / "summary.md").read_text()
    leads = pd.read_csv(tmp_path / "comparisons.csv").query("method == 'label_propagation'")
    assert {*leads["outcome"]} == {"better"}


def test_a_number_that_becomes_known_moves_its_neighbours_and_not_itself():
    model = gc.fit(graph := graph_of(LEVEL), "node_values", "label_propagation")
    node = np.flatnonzero(HIDDEN)[0]
    tables = [
        model.with_graph(replace(graph, values=np.where(np.arange(1500) == node, y, graph.values)))
        .predict_nodes()["value"]
        .to_numpy()
        for y in (0, 50)
    ]
    assert tables[0][node] == tables[1][node]
    near = [k for k in GRAPH.adjacency[[node]].indices if HIDDEN[k]]
    assert (tables[1] > tables[0])[near].all()


class NeighboursMean(gc.Regressor):
    def regress(self, graph, labels, context):
        a = graph.adjacency[:, labels.train.nodes]
        return a @ labels.train.values / a.sum(axis=1).clip(min=1)


def test_own_methods_and_scikit_learns_regressors_serve():
    forest = {"method": "spectral", "head": "KNeighborsRegressor"}
    tuned = {"method": "spectral", "grid": {"dimensions": [1, 16]}, "tune": True}
    for method in (NeighboursMean(), forest, tuned):
        ranking = gc.evaluate(graph_of(LEVEL), "node_values", [method], seeds=1).ranking
        assert ranking.query("metric == 'r2'")["mean"].min() > 0.3


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"methods": ["grand"]}, "cannot predict numbers"),
        ({"methods": [{"method": "spectral", "head": "LinearSVC"}]}, "not a regressor"),
        ({"metrics": ["rmse"]}, "Put r2 or spearman before it"),
    ],
)
def test_what_does_not_suit_numbers_is_refused(keys, message):
    with pytest.raises(gc.InputError, match=message):
        gc.evaluate(graph_of(LEVEL), "node_values", **keys)


def predictions(name, graph, values):
    column = ((values - values.mean()) / values.std()).astype(np.float32)[:, None]
    train, valid = (Labelled(n, column[n]) for n in (np.arange(k, len(values), 3) for k in (0, 1)))
    fits = Fits(graph, 0, KnownLabels(train, valid))
    return fits.run(REGISTRY.spec(name, Regressor, ""))["scores"][:, 0], column[:, 0]


@pytest.mark.parametrize("name", REGRESSORS)
def test_it_learns_planted_numbers_and_no_validation_or_test_label_from_noise(name):
    planted, group = community_graph(300, 5, inside=0.15, across=0.003)
    x = sparse.csr_array((group + SIZE[:300])[:, None].astype(np.float32))
    found, truth = predictions(name, replace(planted, features=x), group)
    assert np.mean((found - truth)[2::3] ** 2) < (1.01 if name == "mean" else 0.5)
    found, truth = predictions(name, replace(random_graph(300, 1200), features=x), NOISE[:300])
    for unseen in (slice(1, None, 3), slice(2, None, 3)):
        assert np.mean((found - truth)[unseen] ** 2) > 0.9 * truth[unseen].var()


def test_test_values_leave_no_trace_in_what_methods_get():
    step = SplitValues(name="", graph=None, split=FractionNodes(), seed=0, labelling="nodes")
    known, truth = step.divided(graph := graph_of(LEVEL))
    values = graph.values.copy()
    values[truth["test_nodes"]] = np.exp(10 * values[truth["test_nodes"]])
    np.testing.assert_equal(
        step.divided(replace(graph, values=values))[0].to_arrays(), known.to_arrays()
    )
