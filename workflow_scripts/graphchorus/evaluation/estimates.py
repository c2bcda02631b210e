"""Scores with their influence values: what each test item adds to a score's sampling error."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints


class Estimate(NamedTuple):
    value: float
    influence: Floats
    """The value's derivative by each item's weight. Its squares sum to the value's variance."""


def undefined(items: int) -> Estimate:
    return Estimate(np.nan, np.zeros(items))


def mean(values: Floats | Bools) -> Estimate:
    if not len(values):
        return undefined(0)
    return Estimate(float(values.mean()), (values - values.mean()) / len(values))


def average(estimates: list[Estimate], items: int) -> Estimate:
    """The mean of those that are defined."""
    defined = [estimate for estimate in estimates if not np.isnan(estimate.value)]
    if not defined:
        return undefined(items)
    values, influences = zip(*defined, strict=True)
    return Estimate(float(np.mean(values)), sum(influences, np.zeros(items)) / len(defined))


def f1(hits: Floats, claims: Floats) -> Estimate:
    """2 Σ hits / Σ claims, where an item's claims are its true and its predicted classes."""
    if not (total := claims.sum()):
        return undefined(len(hits))
    value = 2 * hits.sum() / total
    return Estimate(float(value), (2 * hits - value * claims) / total)


class Levels(NamedTuple):
    """The distinct scores, highest first."""

    scores: Floats
    of_item: Ints
    positives: Floats
    negatives: Floats

    @classmethod
    def of(cls, positive: Bools, scores: Floats) -> "Levels":
        negated, level = np.unique(-scores, return_inverse=True)
        ones, zeros = (np.bincount(level, kind).astype(float) for kind in (positive, ~positive))
        return cls(-negated, level, ones, zeros)


def placements(positive: Bools, scores: Floats) -> Floats:
    """For each item, the share of the other kind that it is rightly ordered against."""
    _, level, ones, zeros = Levels.of(positive, scores)
    beaten = 1 - (zeros.cumsum() - zeros / 2) / max(zeros.sum(), 1)
    beating = (ones.cumsum() - ones / 2) / max(ones.sum(), 1)
    return np.asarray(np.where(positive, beaten[level], beating[level]))


def auc(positive: Bools, scores: Floats) -> Estimate:
    """The area under the ROC curve, with the influence values of DeLong et al. (1988)."""
    if positive.all() or not positive.any():
        return undefined(len(scores))
    placed = placements(positive, scores)
    value = placed[positive].mean()
    sizes = np.where(positive, positive.sum(), (~positive).sum())
    return Estimate(float(value), (placed - value) / sizes)


def average_precision(positive: Bools, scores: Floats) -> Estimate:
    """The mean, over the positives, of the precision among the items that score as high."""
    if not positive.any():
        return undefined(len(scores))
    _, level, ones, zeros = Levels.of(positive, scores)
    above = (ones + zeros).cumsum()
    precision = ones.cumsum() / above
    value = ones @ precision / ones.sum()
    # An item also moves the precision of every positive at or below its level.
    gain, loss = ((ones / above * x)[::-1].cumsum()[::-1] for x in (1, precision))
    influence = positive * (precision - value + gain)[level] - loss[level]
    return Estimate(float(value), influence / ones.sum())
