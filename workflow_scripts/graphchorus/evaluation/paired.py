"""Intervals and paired tests over seeds whose test sets overlap, in part or in whole.

With J seeds, a mean score or a mean difference has the variance

    ρ V + max(s², (1 − ρ) V) / J,

where V is its sampling variance on one test set, s² its variance between the seeds, and ρ the
share of one seed's test items that another seed tests too. One seed gives V, and a fixed test set
V + s²/J. Where s² = (1 − ρ) V, it is Nadeau and Bengio's (2003) corrected (1/J + ρ/(1 − ρ)) s².
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import chdtri, stdtr, stdtrit

from graphchorus.arrays import Floats, Ints
from graphchorus.evaluation.noise import Noise

LEVEL = 0.05
LEAST_FREEDOM = 4
"""Fewer than five seeds count as five, or with two not even 60 points would tell methods apart."""


class Contrasts(NamedTuple):
    """Methods × methods: the row's lead over the column and, on the diagonal, each own score."""

    mean: Floats
    margin: Floats
    """Half the width of the 95% interval."""
    p: Floats
    p_holm: Floats
    """Corrected over all pairs, so that it holds for whichever pair is then picked."""


def contrasts(scores: Floats, noises: Sequence[Noise]) -> Contrasts:
    """Compare every pair of methods, given seeds × methods `scores` and each seed's noise."""
    seeds, methods = scores.shape
    overlap = overlap_of([noise.sketch for noise in noises])
    leads = scores[:, :, None] - scores[:, None, :] * (1 - np.eye(methods))
    sampling = np.mean([noise.variances for noise in noises], axis=0)
    from_items = (overlap + (1 - overlap) / seeds) * sampling
    own, borrowed = _from_seeds(leads, sampling, overlap)
    variance = from_items + own + borrowed
    # Satterthwaite's degrees of freedom: few seeds measure their own part poorly.
    doubt = (own**2 + borrowed**2 / max(methods - 1, 1)) / max(seeds - 1, LEAST_FREEDOM)
    freedom = variance**2 / (from_items**2 / min(noise.freedom for noise in noises) + doubt)

    mean, error = leads.mean(axis=0), np.sqrt(variance)
    p = 2 * stdtr(freedom, -np.abs(mean) / error)
    corrected, pairs = np.zeros_like(p), np.triu_indices(methods, 1)
    corrected[pairs] = holm(p[pairs])
    return Contrasts(mean, stdtrit(freedom, 1 - LEVEL / 2) * error, p, corrected + corrected.T)


def _from_seeds(leads: Floats, sampling: Floats, overlap: float) -> tuple[Floats, Floats]:
    """The variance that training adds to each mean, and a top-up to what is typical.

    Among many pairs, some agree across a few seeds by luck, and would pass for certain. So none
    is taken to vary less, for its sampling variance, than the median pair.
    """
    seeds, methods, _ = leads.shape
    if seeds == 1:
        return 0 * sampling, 0 * sampling
    ratios, is_pair = leads.var(axis=0, ddof=1) / sampling, ~np.eye(methods, dtype=bool)
    # A sample variance's median lies below the true variance by this factor.
    bias = chdtri(seeds - 1, 0.5) / (seeds - 1)
    typical = np.median(ratios[is_pair]) / bias if methods > 1 else 0
    counted = np.maximum(ratios, 1 - overlap)
    own, borrowed = counted - (1 - overlap), is_pair * np.maximum(typical - counted, 0)
    return own * sampling / seeds, borrowed * sampling / seeds


def holm(p: Floats) -> Floats:
    """Holm's (1979) corrected p-values."""
    order = np.argsort(p, kind="stable")
    corrected = np.empty_like(p)
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return corrected.clip(max=1)


def overlap_of(sketches: Sequence[Ints]) -> float:
    """ρ: the mean share of a seed's test items that another seed tests too."""
    counts = np.unique(np.concatenate(sketches), return_counts=True)[1]
    if len(sketches) == 1 or not len(counts):
        return 1.0
    return float(counts @ (counts - 1) / counts.sum() / (len(sketches) - 1))
