"""How much scores truly vary between seeds, given how much a few seeds happened to show.

Three seeds of an unstable fit often agree by luck, and would pass for certain. So each true
variance is given a posterior, whose prior is learned from the experiment's other comparisons
(empirical partially Bayes: Ignatiadis and Sen, 2023). With no other, that is Student's t.
"""

import numpy as np

from graphchorus.common.arrays import Bools, Floats

LEAST, REACH = 2.0**-5, 2.0**20
"""The ratios tried run from one that changes no verdict to this many times the largest seen."""
UNSEEN, ROUNDS = 0.15, 3
"""The comparisons imagined at each doubling of the ratio, and the rounds that learn the prior.

Less of the first or more of the second lets one unstable method among steady ones break the 5%.
"""


def likely_ratios(seen: Floats, seeds: int, is_score: Bools) -> tuple[Floats, Floats]:
    """A grid of true ratios s²/V, and comparisons × grid: how likely each is, given the `seen`.

    Scores learn their prior from the other scores, and differences from the other differences.
    """
    seen, step = seen.clip(LEAST), min(1, 2 / seeds**0.5)
    grid = 2 ** np.arange(np.log2(LEAST), np.log2(seen.max() * REACH), step)
    shown = seen[:, None] / grid
    # The χ² likelihood of a sample variance, scaled to a peak of 1.
    likelihood = np.exp((seeds - 1) / 2 * (np.log(shown) - shown + 1))
    weights = np.zeros_like(likelihood)
    for _ in range(1 + ROUNDS):
        alike = np.where(is_score[:, None], is_score @ weights, ~is_score @ weights)
        weights = likelihood * (alike - weights + UNSEEN * step)
        weights /= weights.sum(axis=1, keepdims=True)
    return grid, weights
