"""What uniformly random scores are expected to get, exactly."""

from math import comb

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.evaluation.names import cutoff, family


def by_chance(metric: str, positives: int, negatives: Ints) -> float:
    """`negatives` number the non-edges: for ranking, a row of them for each positive."""
    items = positives + len(negatives)
    match family(metric):
        case "precision@K":
            return positives / max(items, 1)
        case _ if not positives or not len(negatives):
            return np.nan
        case "mrr" | "hits@K":
            counts, gains = _by_rank(metric, negatives)
            return float(counts @ gains / positives)
        case "ap":
            # At rank k, a positive expects (k − 1)(P − 1)/(n − 1) other positives above it.
            harmonic = (1 / np.arange(1, items + 1)).sum()
            return float(harmonic + (positives - 1) / (items - 1) * (items - harmonic)) / items
        case "accuracy":
            return max(positives, len(negatives)) / items
    return 0.5


def variance_by_chance(metric: str, positives: int, negatives: Ints) -> float:
    """Of a metric that rests on rare hits, and else 0.

    Scores that had few hits by luck also show little noise, and would pass for worse than chance.
    """
    match family(metric):
        case "precision@K":
            share = by_chance(metric, positives, negatives)
            return share * (1 - share) / cutoff(metric)
        case "mrr" | "hits@K" if positives and len(negatives):
            counts, gains = _by_rank(metric, negatives)
            return float(counts @ (gains - counts @ gains / positives) ** 2 / positives**2)
    return 0


def _by_rank(metric: str, negatives: Ints) -> tuple[Floats, Floats]:
    """The positives that are expected at each rank, and what one gains there."""
    ranks = np.arange(1, negatives.shape[1] + 2)
    distinct = np.unique([len(set(row)) for row in negatives.tolist()], return_counts=True)
    counts = sum(n * _rank_chances(d, len(ranks) - 1) for d, n in zip(*distinct, strict=True))
    gains = 1 / ranks if metric == "mrr" else ranks <= cutoff(metric)
    return np.asarray(counts), gains.astype(float)


def _rank_chances(distinct: int, slots: int) -> Floats:
    """Of each rank among `slots` negatives that repeat `distinct` non-edges in turn."""
    copies, spare = divmod(slots, distinct)
    chances = np.zeros(slots + 1)
    for above in range(distinct + 1):
        for extra in range(max(0, above - distinct + spare), min(above, spare) + 1):
            ways = comb(spare, extra) * comb(distinct - spare, above - extra)
            chances[above * copies + extra] += ways / comb(distinct, above) / (distinct + 1)
    return chances
