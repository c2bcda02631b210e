"""The numbers that say how far a prediction can be trusted."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax

from graphchorus.evaluation.calibration import cross_fitted_probabilities, fit_calibration
from graphchorus.evaluation.labels import label_estimate
from graphchorus.evaluation.lists import backtest_precision, precision_at
from graphchorus.report.tables import inert


@pytest.mark.parametrize(("k", "expected"), [(1, 1), (2, (1 + 1 / 3) / 2), (4, 0.5), (100, 0.4)])
def test_precision_shares_hits_among_tied_pairs(k, expected):
    hidden, scores = np.array([1, 0, 0, 1, 0], bool), np.array([5.0, 5, 5, 9, 1])
    assert precision_at(k, hidden, scores) == pytest.approx(expected)


def test_a_backtest_is_smoothed_to_fall_and_counts_ranks_beyond_its_list_as_misses():
    found = backtest_precision([np.array([1.0, 0, 1, 1]), np.array([1.0, 0])], length=5)
    assert_allclose(found, np.cumsum([1, 1 / 3, 1 / 3, 1 / 3, 0]) / np.arange(1, 6))


@pytest.mark.parametrize("distortion", [0.2, 4])
def test_calibration_undoes_over_and_underconfidence(distortion):
    rng = np.random.default_rng(0)
    logits = rng.normal(size=(4000, 4))
    true = softmax(logits, axis=1)
    stated = softmax(distortion * logits, axis=1)
    calibrate = fit_calibration(stated, rng.multinomial(1, true) > 0, multi_label=False)
    assert np.abs(calibrate(stated) - true).mean() < 0.01

    stated = expit(distortion * logits - 1)
    calibrate = fit_calibration(stated, rng.random(logits.shape) < expit(logits), multi_label=True)
    assert np.abs(calibrate(stated) - expit(logits)).mean() < 0.01


def test_a_few_labels_all_predicted_right_do_not_give_certainty():
    truth = np.eye(2, dtype=bool)[[0, 1] * 4]
    scores = np.where(truth, 0.6, 0.4)
    assert_allclose(fit_calibration(scores, truth, False)(scores).max(axis=1), 0.9, atol=1e-3)


def test_a_known_nodes_probabilities_come_from_the_fold_that_did_not_see_it():
    labels = np.eye(2, dtype=bool)[[0, 1] * 10]
    folds = np.split(np.arange(20), 2)
    memorised = [np.where(labels, 0.99, 0.01) for _ in folds]
    for scores, fold in zip(memorised, folds, strict=True):
        scores[fold] = 0.5
    assert_allclose(cross_fitted_probabilities(memorised, folds, labels), 0.5)


@pytest.mark.parametrize(
    ("metric", "expected"), [("micro_f1", 6 / 8), ("micro_f1_given_counts", 1)]
)
def test_only_a_metric_that_says_so_is_told_how_many_labels_a_node_has(metric, expected):
    truth = np.array([[1, 1, 0], [0, 0, 1], [1, 0, 0]], bool)
    scores = np.array([[0.9, 0.4, 0.1], [0.1, 0.2, 0.3], [0.9, 0.6, 0.1]])
    rng = np.random.default_rng(0)
    assert label_estimate(metric, truth, scores, rng, multi_label=True).value == pytest.approx(
        expected
    )


def test_formulas_get_an_apostrophe_and_other_text_and_numbers_stay():
    formulas, harmless = ["=1+1", "+cmd", "-2+3", "@x", "\t=1"], ["-5", "a=b", "007", "", "<b>"]
    table = inert(pd.DataFrame({"id": formulas + harmless, "score": -1.5}))
    assert table["id"].tolist() == [f"'{cell}" for cell in formulas] + harmless
    assert set(table["score"]) == {-1.5}
