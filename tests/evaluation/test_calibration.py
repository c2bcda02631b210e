import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax

from graphchorus.evaluation.calibration import (
    cross_fitted_probabilities,
    fit_calibration,
    out_of_fold,
)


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
    calibrate = fit_calibration(out_of_fold(memorised, folds), labels[np.concatenate(folds)], False)
    assert_allclose(cross_fitted_probabilities(memorised, folds, calibrate), 0.5)
