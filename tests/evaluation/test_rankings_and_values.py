import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import spearmanr
from sklearn import metrics

from graphchorus.evaluation.rankings import best_f1_threshold, hit_curve, ranking_estimate
from graphchorus.evaluation.values import conformal_margin, value_estimate

REFERENCES = {
    "r2": metrics.r2_score,
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
    "spearman": lambda a, b: spearmanr(a, b).statistic,
}


@pytest.mark.parametrize("metric", REFERENCES)
def test_a_metric_of_numbers_is_the_usual_one_and_knows_its_own_noise(metric):
    truths, errors = np.random.default_rng(0).normal(size=(2, 300, 200))
    estimates = [value_estimate(metric, y, y + e) for y, e in zip(truths, errors, strict=True)]
    assert_allclose(estimates[0].value, REFERENCES[metric](truths[0], truths[0] + errors[0]))
    claimed = np.mean([np.linalg.norm(each.influence) for each in estimates])
    assert claimed == pytest.approx(np.std([each.value for each in estimates]), rel=0.2)


def test_the_margin_covers_nine_in_ten_even_from_few_errors():
    errors = np.random.default_rng(0).standard_cauchy((4000, 20))
    covered = [abs(each[0]) <= conformal_margin(each[1:]) for each in errors]
    assert np.mean(covered) == pytest.approx(0.9, abs=0.015)
    assert conformal_margin(errors[0, :8]) == np.inf


def test_tied_nodes_share_the_last_places():
    member, scores = np.array([1, 1, 0, 0, 0, 1], bool), np.array([3.0, 2, 2, 2, 2, 1])
    assert ranking_estimate("precision@3", member, scores).value == 1.5 / 3
    assert ranking_estimate("recall@2", member, scores).value == 1.25 / 3
    assert ranking_estimate("recall@100", member, scores).value == 1


def test_no_threshold_has_a_better_f1_and_the_hit_curve_follows_the_true_chances():
    rng = np.random.default_rng(0)
    member = rng.random(20_000) < (chances := rng.random(20_000) ** 4)
    best = metrics.f1_score(member, chances > best_f1_threshold(member, chances))
    assert all(metrics.f1_score(member, chances > t) <= best for t in np.linspace(0, 0.9, 10))
    assert abs(np.interp(chances, *hit_curve(member, chances)) - chances).mean() < 0.015
