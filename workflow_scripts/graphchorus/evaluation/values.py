"""Metrics of predicted numbers, and the width of their intervals."""

from math import ceil

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.evaluation.estimates import Estimate, mean, undefined

COVERAGE = 0.9


def value_estimate(metric: str, truth: Floats, predicted: Floats) -> Estimate:
    if metric == "mae":
        return mean(np.abs(predicted - truth))
    if metric == "spearman":
        from scipy.stats import rankdata

        return _correlation(rankdata(truth), rankdata(predicted))
    error, spread = mean((predicted - truth) ** 2), mean((truth - truth.mean()) ** 2)
    if metric == "rmse":
        root = error.value**0.5
        return Estimate(root, error.influence / (2 * root or 1))
    if not spread.value:
        return undefined(len(truth))
    left = error.value / spread.value
    return Estimate(1 - left, (left * spread.influence - error.influence) / spread.value)


def conformal_margin(errors: Floats) -> float:
    """What a new absolute error stays within, with the chance `COVERAGE` (Lei et al., 2018)."""
    place = ceil(COVERAGE * (len(errors) + 1) - 1e-9)
    return float(np.append(np.sort(np.abs(errors)), np.inf)[place - 1])


def _correlation(a: Floats, b: Floats) -> Estimate:
    """A constant has none."""
    x, y = ((each - each.mean()) / (each.std() or 1) for each in (a, b))
    r = float((x * y).mean())
    return Estimate(r, (x * y - r * (x**2 + y**2) / 2) / len(x))
