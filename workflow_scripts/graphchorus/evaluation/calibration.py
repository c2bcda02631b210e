"""Turning a classifier's scores into probabilities that are right as often as they say."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, logit, softmax

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.graph.size import row_blocks

FLOOR = 1e-7


class Calibration(NamedTuple):
    slope: float
    shift: float
    multi_label: bool

    def __call__(self, scores: Floats) -> Floats:
        if self.multi_label:
            return np.asarray(expit(self.slope * _log_odds(scores) + self.shift))
        return np.asarray(softmax(self.slope * _log(scores), axis=1))


def cross_fitted_probabilities(
    scores: Sequence[Floats], held_out: Sequence[Ints], calibrate: Calibration
) -> Floats:
    """Every node's calibrated probabilities, from one classifier for each fold of the labels.

    A labelled node's come from the classifier that did not see it; another's are the mean of all.
    """
    blocks = row_blocks(len(scores[0]))
    means = [np.mean([calibrate(each[rows]) for each in scores], axis=0) for rows in blocks]
    probabilities: Floats = np.concatenate(means)
    probabilities[np.concatenate(held_out)] = calibrate(out_of_fold(scores, held_out))
    return probabilities


def out_of_fold(scores: Sequence[Floats], held_out: Sequence[Ints]) -> Floats:
    return np.concatenate([each[fold] for each, fold in zip(scores, held_out, strict=True)])


def fit_calibration(scores: Floats, truth: Bools, multi_label: bool) -> Calibration:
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
        return Calibration(slope, shift, True)

    x, y = _log(scores), np.where(truth, 1 - doubt, doubt / (truth.shape[1] - 1))
    (sharpness,) = minimize(
        lambda w: -(y * log_softmax(w * x, axis=1)).sum(axis=1).mean(), [1], bounds=[(1e-3, 1e3)]
    ).x
    return Calibration(sharpness, 0, False)


def _log(scores: Floats) -> Floats:
    return np.asarray(np.log(scores.astype(np.float64).clip(FLOOR)))


def _log_odds(scores: Floats) -> Floats:
    return np.asarray(logit(scores.astype(np.float64).clip(FLOOR, 1 - FLOOR)))
