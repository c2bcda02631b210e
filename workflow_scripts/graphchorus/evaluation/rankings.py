"""How well scores put a class's members first, and the chance that a listed node is one."""

import numpy as np

from graphchorus.common.arrays import Bools, Floats
from graphchorus.evaluation.estimates import Estimate, Levels, auc, average_precision
from graphchorus.evaluation.names import cutoff, family


def ranking_estimate(metric: str, member: Bools, scores: Floats) -> Estimate:
    """Of a list that has some member. Tied nodes share the last places of the top K evenly."""
    if metric in ("ap", "auc"):
        return (auc if metric == "auc" else average_precision)(member, scores)
    k = min(cutoff(metric), len(scores))
    last = np.partition(scores, -k)[-k]
    above, tied = scores > last, scores == last
    listed = above + tied * ((k - above.sum()) / tied.sum())
    hits = float(listed[member].sum())
    if family(metric) == "precision@K":
        return Estimate(hits / k, listed * (member - hits / k) / k)
    return Estimate(hits / member.sum(), member * (listed - hits / member.sum()) / member.sum())


def best_f1_threshold(member: Bools, scores: Floats) -> float:
    """Midway between two scores."""
    levels = Levels.of(member, scores)
    claims = (levels.positives + levels.negatives).cumsum()
    place = np.argmax(levels.positives.cumsum() / (claims + member.sum()))
    return float(np.append(levels.scores, 0)[place : place + 2].mean())


def hit_curve(hit: Bools, merits: Floats) -> Floats:
    """Two rows for `np.interp`: rising merits, and the share of hits there, which never falls.

    It is an isotonic regression, with one more node in each step, at the overall share.
    """
    from scipy.optimize import isotonic_regression

    distinct, _, hits, misses = (each[::-1] for each in Levels.of(hit, merits))
    counts = hits + misses
    steps = isotonic_regression(hits / counts, weights=counts)
    first, last = steps.blocks[:-1], steps.blocks[1:] - 1
    shares = (steps.x[first] * steps.weights + hit.mean()) / (steps.weights + 1)
    ends = np.column_stack([distinct[first], distinct[last]]).ravel()
    return np.array([ends, np.maximum.accumulate(shares).repeat(2)])
