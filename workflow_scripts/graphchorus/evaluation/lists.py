"""How good the top of a ranked list of candidate links is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints

TOP = 100
"""The depth to which a list is judged when a method is chosen for it."""
FIRST_BAND, WIDENING = 10, 1.25


def hits_by_rank(hidden: Bools, scores: Floats) -> Floats:
    """Whether the pair at each rank is a hidden link. Tied pairs share their hits evenly."""
    sizes = tie_sizes(ordered := np.sort(-scores))
    ends = sizes.cumsum()
    ties = np.searchsorted(ordered[ends - 1], np.sort(-scores[np.asarray(hidden, bool)]))
    return np.repeat(np.bincount(ties, minlength=len(sizes)) / sizes, sizes)


def tie_sizes(ordered: Floats) -> Ints:
    """The lengths of its runs of equal values."""
    starts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)])
    return np.diff(starts, append=len(ordered))


def precision_by_rank(hits: Floats) -> Floats:
    """For each k, the share of the first k that are hits."""
    return np.asarray(hits.cumsum() / np.arange(1, len(hits) + 1))


def precision_at(k: int, hidden: Bools, scores: Floats) -> float:
    """The share of hidden links in the top `k`, or in the whole list if it is shorter."""
    return float(hits_by_rank(hidden, scores)[:k].mean()) if len(scores) else 0.0


def top_quality(hidden: Bools, scores: Floats) -> float:
    """The mean of precision@1 to precision@100, which rewards hits more the earlier they come."""
    return float(precision_by_rank(hits_by_rank(hidden, scores)[:TOP]).sum() / TOP)


def backtest_precision(backtests: Sequence[Floats], length: int) -> Floats:
    """The expected share of hits down to each rank, from several backtests' `hits_by_rank`.

    The hit rate at each rank is averaged over the backtests and then smoothed by isotonic
    regression, so that it never rises with rank. Ranks beyond a backtest's list are misses.
    """
    from scipy.optimize import isotonic_regression

    precision = precision_by_rank(
        isotonic_regression(_rates(backtests, length), increasing=False).x
    )
    # Rounding errors in the running mean must not show as a rise.
    return np.minimum.accumulate(precision)[:length]


def hit_chances(backtests: Sequence[Floats], length: int) -> Floats:
    """The chance of a hit at each rank itself, which never rises with rank.

    Ranks are pooled in bands that widen down the list, so that a few lucky ones promise nothing.
    """
    from scipy.optimize import isotonic_regression

    rates = _rates(backtests, length)
    if not length:
        return rates[:0]
    starts = (FIRST_BAND * (WIDENING ** np.arange(100) - 1) / (WIDENING - 1)).round()
    starts = starts[starts < len(rates)].astype(np.int64)
    sizes = np.diff(starts, append=len(rates))
    hits = np.add.reduceat(rates, starts)
    # A run of hits proves no certainty, so the top counts at least half a miss over all backtests.
    hits[0] = min(hits[0], sizes[0] - 0.5 / len(backtests))
    means = isotonic_regression(hits / sizes, weights=sizes, increasing=False).x
    return np.asarray(np.interp(np.arange(length), starts + (sizes - 1) / 2, means))


def at_most_the_latest(backtests: Sequence[Floats]) -> list[Floats]:
    """Cuts in time, the latest first, scaled down where that one had fewer hits than their mean.

    A graph that is fading would otherwise be promised its past. Each rank goes by the hits down to
    twice as far.
    """
    mean = _rates(backtests, 0).cumsum()
    latest, depths = _rates(backtests[:1], len(mean)).cumsum(), np.arange(len(mean))
    depths = np.minimum(2 * np.maximum(depths, TOP), len(mean) - 1)
    shares = np.minimum((latest[depths] + 1) / (mean[depths] + 1), 1)
    return [hits * shares[: len(hits)] for hits in backtests]


def _rates(backtests: Sequence[Floats], length: int) -> Floats:
    longest = max(length, *map(len, backtests))
    return np.asarray(np.mean([np.pad(h, (0, longest - len(h))) for h in backtests], axis=0))


class Backtest(NamedTuple):
    """The hidden links among a list's first `depth` pairs, on average over the backtests."""

    depth: int
    hits: float
    guessed: float
    """What as many unlinked pairs, picked blindly, are expected to hold."""
    better_than_guessing: bool
    by_source: bool = False
    """Whether the list is each source's own, and the hits are those of all the sources together."""
    cuts: int = 0
    """How many cuts in time it was made at, if it was not by hiding links at random."""

    @classmethod
    def of(cls, backtests: Sequence[Floats], shares: Sequence[float]) -> "Backtest":
        """From each backtest's `hits_by_rank`, and the share of its unlinked pairs that it hid."""
        # A list of every pair cannot beat guessing, so a short one is judged by its top quarter.
        depth = max(min(TOP, *(len(hits) // 4 for hits in backtests)), 1)
        hits, guessed = sum(each[:depth].sum() for each in backtests), depth * sum(shares)
        return cls.judged(depth, hits, guessed, len(backtests))

    @classmethod
    def judged(cls, depth: int, hits: float, guessed: float, backtests: int) -> "Backtest":
        """From the totals of so many backtests."""
        from scipy.special import gammainc

        # The chance that a Poisson count with the mean of guessing is at least as high.
        better = hits > guessed and gammainc(hits, guessed) < 0.05
        return cls(depth, hits / backtests, guessed / backtests, bool(better))
