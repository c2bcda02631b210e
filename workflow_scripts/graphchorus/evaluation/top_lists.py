"""How good each source's list is, where every target that it is not linked to is ranked."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints, stable_order
from graphchorus.common.seeding import generator
from graphchorus.evaluation.estimates import Estimate, mean
from graphchorus.evaluation.names import cutoff, family

LISTED = 20
"""The depth to which sources' lists are judged when a method is chosen or backtested."""


def ranks_by_source(sources: Ints, scores: Floats) -> Ints:
    """Each pair's rank from 0 among those of its source. A fixed draw settles ties."""
    order = generator(0, "ties").permutation(len(scores))
    order = order[best_first(scores[order])]
    order = order[stable_order(sources[order])]
    starts = np.append(0, np.bincount(sources).cumsum())
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - starts[sources[order]]
    return ranks


def best_first(scores: Floats) -> Ints:
    """The rows by falling score. Equal ones keep their order."""
    if scores.dtype != np.float32:
        return np.argsort(-scores, kind="stable")
    # A float's bits sort as it does, once those of the negative ones are flipped.
    bits = (0 - scores).view(np.int32)
    return stable_order(bits ^ (bits >> 31 & 0x7FFFFFFF))


def discounts(ranks: Ints) -> Floats:
    """What a hit adds to the discounted cumulative gain, at each rank from 0."""
    return np.asarray(1 / np.log2(ranks + 2))


class Lists(NamedTuple):
    """The listed pairs of some sources. A list that is too short counts its gap as misses."""

    owners: Ints
    """Each pair's source, as its place in `held_out`."""
    targets: Ints
    ranks: Ints
    hits: Floats
    held_out: Ints
    """How many links each source has to be found: at least one."""
    n_targets: int


def list_estimate(metric: str, lists: Lists) -> Estimate:
    """Its items are the sources."""
    top, count = lists.ranks < (k := cutoff(metric)), len(lists.held_out)
    owners, hits = lists.owners[top], lists.hits[top]
    match family(metric):
        case "recall@K":
            return mean(np.bincount(owners, hits, count) / lists.held_out)
        case "ndcg@K":
            gains = np.bincount(owners, hits * discounts(lists.ranks[top]), count)
            return mean(gains / _best_gain(lists.held_out, k))
    _, target, sizes = np.unique(lists.targets[top], return_inverse=True, return_counts=True)
    # Without a source, the targets that it alone lists would be lost.
    alone = np.bincount(owners, sizes[target] == 1, count) / lists.n_targets
    return Estimate(len(sizes) / lists.n_targets, mean(alone).influence * count)


def lists_by_chance(
    metric: str, held_out: Ints, unlinked: Ints, excluded: tuple[Ints, Ints], n_targets: int
) -> tuple[float, float]:
    """The expectation of random lists, and about its variance.

    Each source has so many `unlinked` targets. `excluded` pairs its place with each other target's.
    """
    if not len(held_out):
        return np.nan, 0
    depths = np.minimum(unlinked, k := cutoff(metric))
    listed, density = depths / unlinked, held_out / unlinked
    match family(metric):
        case "recall@K":
            values, variances = listed, listed * (1 - listed) / held_out
        case "ndcg@K":
            best, gains = _best_gain(held_out, k), discounts(np.arange(depths.max()))
            values = density * gains.cumsum()[depths - 1] / best
            variances = density * (1 - density) * (gains**2).cumsum()[depths - 1] / best**2
        case _:
            missed = np.log((1 - listed).clip(min=1e-300))
            spared = np.bincount(excluded[1], missed[excluded[0]], n_targets)
            return float(np.mean(1 - np.exp(missed.sum() - spared))), 0
    return float(values.mean()), float(variances.sum() / len(values) ** 2)


def _best_gain(held_out: Ints, k: int) -> Floats:
    depths = np.minimum(held_out, k)
    return np.asarray(discounts(np.arange(depths.max(initial=1))).cumsum()[depths - 1])
