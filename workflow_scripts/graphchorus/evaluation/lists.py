"""How good the top of a ranked list of candidate links is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Bools, Floats

TOP = 100
"""The depth to which a list is judged when a method is chosen for it."""


def hits_by_rank(hidden: Bools, scores: Floats) -> Floats:
    """Whether the pair at each rank is a hidden link. Tied pairs share their hits evenly."""
    _, tie, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    return np.repeat(np.bincount(tie, hidden, len(sizes)) / sizes, sizes)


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

    longest = max(length, *map(len, backtests))
    rates = np.mean([np.pad(hits, (0, longest - len(hits))) for hits in backtests], axis=0)
    precision = precision_by_rank(isotonic_regression(rates, increasing=False).x)
    # Rounding errors in the running mean must not show as a rise.
    return np.minimum.accumulate(precision)[:length]


class Backtest(NamedTuple):
    """The hidden links among a list's first `depth` pairs, on average over the backtests."""

    depth: int
    hits: float
    guessed: float
    """What as many unlinked pairs, picked blindly, are expected to hold."""
    better_than_guessing: bool

    @classmethod
    def of(cls, backtests: Sequence[Floats], shares: Sequence[float]) -> "Backtest":
        """From each backtest's `hits_by_rank`, and the share of its unlinked pairs that it hid."""
        from scipy.special import gammainc

        # A list of every pair cannot beat guessing, so a short one is judged by its top quarter.
        depth = max(min(TOP, *(len(hits) // 4 for hits in backtests)), 1)
        hits, guessed = sum(each[:depth].sum() for each in backtests), depth * sum(shares)
        # The chance that a Poisson count with the mean of guessing is at least as high.
        better = hits > guessed and gammainc(hits, guessed) < 0.05
        return cls(depth, hits / len(backtests), guessed / len(backtests), bool(better))
