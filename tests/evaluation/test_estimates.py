import numpy as np
import pytest
from sklearn.metrics import average_precision_score, f1_score, roc_auc_score

from graphchorus.evaluation.details import FALSE_RATES, by_degree, trade_offs
from graphchorus.evaluation.estimates import auc, average_precision
from graphchorus.evaluation.labels import label_estimate
from graphchorus.evaluation.links import top_precision

RNG = np.random.default_rng(0)
LINKED = RNG.random(40) < 0.4
TIED_SCORES = (RNG.normal(size=40) + LINKED).round()
TRUTH = np.eye(3, dtype=bool)[RNG.integers(3, size=30)]
CLASS_SCORES = RNG.random((30, 3)) + 0.4 * TRUTH


def assert_agrees(estimate, weighted):
    """`weighted` is the metric as a function of the items' weights."""
    ones, step = np.ones(len(estimate.influence)), 1e-6
    slopes = [(weighted(ones + step * e) - weighted(ones)) / step for e in np.eye(len(ones))]
    assert estimate.value == pytest.approx(weighted(ones))
    assert estimate.influence == pytest.approx(slopes, abs=1e-6)


@pytest.mark.parametrize(
    ("ours", "theirs"), [(auc, roc_auc_score), (average_precision, average_precision_score)]
)
def test_an_area_is_scikit_learns_and_its_influence_is_its_slope(ours, theirs):
    assert_agrees(ours(LINKED, TIED_SCORES), lambda w: theirs(LINKED, TIED_SCORES, sample_weight=w))


@pytest.mark.parametrize("metric", ["micro_f1", "macro_f1", "auc"])
def test_a_label_metric_is_scikit_learns_and_its_influence_is_its_slope(metric):
    def weighted(w):
        if metric == "auc":
            return roc_auc_score(TRUTH, CLASS_SCORES, sample_weight=w)
        return f1_score(
            TRUTH.argmax(1), CLASS_SCORES.argmax(1), average=metric[:5], sample_weight=w
        )

    assert_agrees(label_estimate(metric, TRUTH, CLASS_SCORES, np.random.default_rng(0)), weighted)


def test_the_top_of_a_list_has_the_variance_of_a_share():
    value, influence = top_precision(10, np.arange(100) < 3, -np.arange(100.0))
    assert (value, influence @ influence) == pytest.approx((0.3, 0.3 * 0.7 / 10))


def test_a_scorer_that_ties_everything_has_the_curves_of_chance():
    curves = trade_offs(LINKED, {"flat": np.zeros(40)})
    assert curves["roc"]["flat"] == pytest.approx(FALSE_RATES, abs=1e-4)
    assert curves["precision_by_recall"]["flat"] == pytest.approx(LINKED.mean(), abs=1e-4)


def test_the_roc_curve_encloses_the_auc():
    area = np.trapezoid(trade_offs(LINKED, {"m": TIED_SCORES})["roc"]["m"], FALSE_RATES)
    assert area == pytest.approx(auc(LINKED, TIED_SCORES).value, abs=0.005)


def test_degrees_fall_into_bands_that_double():
    bands = by_degree({"m": np.arange(6.0)}, np.array([0, 1, 2, 3, 4, 8]))
    assert bands["degree_sizes"][:5].tolist() == [1, 1, 2, 1, 1]
    assert bands["degree_sums"]["m"][:5].tolist() == [0, 1, 5, 4, 5]
