"""Turning a classifier's scores into probabilities that are right as often as they say."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, logit, softmax

from graphchorus.common.arrays import Bools, Floats, Ints

FLOOR = 1e-7


def cross_fitted_probabilities(
    scores: Sequence[Floats], held_out: Sequence[Ints], labels: Bools
) -> Floats:
    """Every node's calibrated probabilities, from one classifier for each fold of the labels.

    A labelled node's come from the classifier that did not see it; another's are the mean of all.
    """
    nodes = np.concatenate(held_out)
    out_of_fold = np.concatenate([each[fold] for each, fold in zip(scores, held_out, strict=True)])
    calibrate = fit_calibration(out_of_fold, labels[nodes], labels.sum() > len(nodes))
    probabilities: Floats = np.mean([calibrate(each) for each in scores], axis=0)
    probabilities[nodes] = calibrate(out_of_fold)
    return probabilities


def fit_calibration(scores: Floats, truth: Bools, multi_label: bool) -> Callable[[Floats], Floats]:
    """A map from scores to probabilities, fitted on out-of-fold `scores`. It keeps their order.

    One class a node takes a temperature (Guo et al., 2017), and several take Platt's (1999)
    sigmoid. As in Platt's, the targets stop short of 0 and 1 by what so few labels can show.
    """
    doubt = 1 / (len(truth) + 2)
    if multi_label:
        x, y = _log_odds(scores), np.where(truth, 1 - doubt, doubt / truth.shape[1])

        def loss(w: Floats) -> float:
            z = w[0] * x + w[1]
            return float((np.logaddexp(0, z) - y * z).sum(axis=1).mean())

        slope, shift = minimize(loss, [1, 0], bounds=[(1e-3, 1e3), (None, None)]).x
        return lambda new: expit(slope * _log_odds(new) + shift)

    x, y = _log(scores), np.where(truth, 1 - doubt, doubt / (truth.shape[1] - 1))
    (sharpness,) = minimize(
        lambda w: -(y * log_softmax(w * x, axis=1)).sum(axis=1).mean(), [1], bounds=[(1e-3, 1e3)]
    ).x
    return lambda new: softmax(sharpness * _log(new), axis=1)


def _log(scores: Floats) -> Floats:
    return np.asarray(np.log(scores.astype(np.float64).clip(FLOOR)))


def _log_odds(scores: Floats) -> Floats:
    return np.asarray(logit(scores.astype(np.float64).clip(FLOOR, 1 - FLOOR)))
