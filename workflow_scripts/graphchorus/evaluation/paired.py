"""Intervals and paired tests over seeds whose test sets overlap, in part or in whole.

With J seeds, a mean score or a mean difference has the variance

    ρ V + max(s², (1 − ρ) V) / J,

where V is its sampling variance on one test set, s² its variance between the seeds, and ρ the
share of one seed's test items that another seed tests too. One seed gives V, and a fixed test set
V + s²/J. Where s² = (1 − ρ) V, it is Nadeau and Bengio's (2003) corrected (1/J + ρ/(1 − ρ)) s².
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import NamedTuple

import numpy as np
from scipy.optimize.elementwise import find_root
from scipy.special import stdtr

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.evaluation.noise import Noise
from graphchorus.evaluation.spreads import likely_ratios

LEVEL = 0.05
ROUNDING = 1e-20
"""The sampling variance of a score that is exact."""


class Errors(NamedTuple):
    """Means × guesses: each mean's standard error under each guess at its true s²."""

    sizes: Floats
    freedom: Floats
    weights: Floats

    def p(self, distances: Floats, rows: Ints | slice = slice(None)) -> Floats:
        """The chance that each mean falls so far from the truth."""
        tails = 2 * stdtr(self.freedom[rows], -distances[:, None] / self.sizes[rows])
        return np.asarray((self.weights[rows] * tails).sum(axis=1).clip(max=1))

    def margins(self) -> Floats:
        rows, ends = np.arange(len(self.sizes)), (self.sizes[:, 0], 20 * self.sizes[:, -1])
        # The errors span many powers of ten, so the root is sought among their logarithms.
        found = find_root(lambda x, at: self.p(np.exp(x), at) - LEVEL, np.log(ends), args=(rows,))
        return np.asarray(np.exp(found.x))


@dataclass(frozen=True)
class Contrasts:
    """Methods × methods: the row's lead over the column and, on the diagonal, each own score."""

    mean: Floats
    p: Floats
    """NaN where a pair is untested."""
    p_holm: Floats
    """Corrected over all pairs, so that it holds for whichever pair is then picked."""
    errors: Errors
    is_exact: Bools

    @cached_property
    def margin(self) -> Floats:
        """Half the width of the 95% interval. An exact score has none."""
        margins = _symmetric(self.errors.margins(), len(self.mean))
        return np.where(np.outer(self.is_exact, self.is_exact), 0, margins)


def contrasts(
    scores: Floats,
    noises: Sequence[Noise],
    random_fits: Sequence[bool] | None = None,
    exact_chance: Sequence[bool] | None = None,
) -> Contrasts:
    """Compare every pair of methods, given seeds × methods `scores` and each seed's noise.

    `random_fits` says of each method whether its fit depends on the seed; by default all do. One
    seed cannot show how such a fit varies, so its pairs are then untested, unless the other is
    `exact_chance`: every fit without signal expects that score, so only the test items add noise.
    """
    seeds, methods = scores.shape
    leads = scores[:, :, None] - scores[:, None, :] * (1 - np.eye(methods))
    is_random = np.ones(methods, bool) if random_fits is None else np.array(random_fits, bool)
    is_exact = np.zeros(methods, bool) if exact_chance is None else np.array(exact_chance, bool)
    row, column = np.triu_indices(methods)
    is_pair, varies = row != column, is_random[row] | is_random[column]
    errors = _errors(leads[:, row, column], noises, (row, column), varies)

    mean = leads.mean(axis=0)
    tested = is_pair & ((seeds > 1) | ~varies | is_exact[row] | is_exact[column])
    p = np.where(tested, errors.p(np.abs(mean[row, column])), np.nan)
    corrected = p.copy()
    corrected[tested] = holm(p[tested], len({*row[tested], *column[tested]}))
    return Contrasts(mean, _symmetric(p, methods), _symmetric(corrected, methods), errors, is_exact)


def _errors(
    leads: Floats, noises: Sequence[Noise], places: tuple[Ints, Ints], varies: Bools
) -> Errors:
    seeds, overlap = len(leads), overlap_of([noise.sketch for noise in noises])
    sampling = np.mean([noise.variances[places] for noise in noises], axis=0).clip(ROUNDING)
    seen = leads.var(axis=0, ddof=seeds > 1) / sampling
    doubted = varies & np.isfinite(seen) & (seeds > 1)
    ratios, weights = seen[:, None], np.ones_like(seen[:, None])
    if doubted.any():
        grid, likely = likely_ratios(seen[doubted], seeds, np.equal(*places)[doubted])
        ratios = np.where(doubted[:, None], grid, ratios)
        weights = np.full(ratios.shape, 1 / len(grid))
        weights[doubted] = likely
    variances = overlap + np.maximum(ratios, 1 - overlap) / seeds
    # Satterthwaite's degrees of freedom: only the part that the test items give rests on them.
    from_items = (overlap + (1 - overlap) / seeds) / variances
    freedom = min(noise.freedom for noise in noises) / from_items**2
    return Errors(np.sqrt(variances * sampling[:, None]), freedom, weights)


def _symmetric(upper: Floats, methods: int) -> Floats:
    table, places = np.empty((methods, methods)), np.triu_indices(methods)
    table[places] = table.T[places] = upper
    return table


def holm(p: Floats, methods: int) -> Floats:
    """Holm's (1979) corrected p-values, for all the pairs of so many methods.

    Once one pair differs, at most the pairs of all methods but one are equal (Shaffer, 1986). A
    factor never falls below one method's pairs, as the prior is right for them only on average.
    """
    factors = np.arange(len(p), 0, -1)
    factors[1:] = factors[1:].clip(max=comb(max(methods - 1, 0), 2)).clip(min=methods - 1)
    order, corrected = np.argsort(p, kind="stable"), np.empty_like(p)
    corrected[order] = np.maximum.accumulate(p[order] * factors)
    return corrected.clip(max=1)


def overlap_of(sketches: Sequence[Ints]) -> float:
    """ρ: the mean share of a seed's test items that another seed tests too."""
    counts = np.unique(np.concatenate(sketches), return_counts=True)[1]
    if len(sketches) == 1 or not len(counts):
        return 1.0
    return float(counts @ (counts - 1) / counts.sum() / (len(sketches) - 1))
