"""Weighing link scorers of any family."""

import numpy as np
from scipy.special import expit

from graphchorus.common.arrays import Bools, Floats
from graphchorus.methods.ensembles._weighing import WeightedMembers, merits

PULL = 100
"""The penalty on leaving the first weights, which it takes some hundreds of links to overcome."""
DEPTH = 3000
"""How many of a list's best candidates the regression looks at."""


class LinkChorus(WeightedMembers):
    """First the best member shares the weight with those that it does not clearly beat.

    Then logistic regression, pulled towards those weights, finds members that add to the others.
    """

    def weigh(self, z: Floats, linked: Bools) -> Floats:
        first = _shared_with_ties(merits(z, linked, self.objective))
        if self.objective == "top" and len(z) > DEPTH:
            best = np.argpartition(-z @ first, DEPTH)[:DEPTH]
            z, linked = z[best], linked[best]
        if linked.all() or not linked.any():
            return first
        weights = _regression(z - z.mean(axis=0), linked, first)
        return weights / weights.sum() if weights.any() else first


def _shared_with_ties(merit: Floats) -> Floats:
    """wₖ ∝ exp(−tₖ²/2), where tₖ is the paired sign-flip statistic of member k against the best."""
    gaps = merit - merit[:, [merit.sum(axis=0).argmax()]]
    likelihood = np.exp(-(gaps.sum(axis=0) ** 2) / (2 * (gaps**2).sum(axis=0) + 1e-12))
    return np.asarray(likelihood / likelihood.sum())


def _regression(z: Floats, linked: Bools, first: Floats) -> Floats:
    """The w ≥ 0 that, with an intercept, minimises the log-loss + PULL ‖w − first‖² / 2."""
    from scipy.optimize import minimize

    def loss_and_slope(parameters: Floats) -> tuple[float, Floats]:
        w, intercept = parameters[:-1], parameters[-1]
        odds = z @ w + intercept
        errors = expit(odds) - linked
        loss = np.logaddexp(0, odds).sum() - odds @ linked + PULL * ((w - first) ** 2).sum() / 2
        return loss, np.append(errors @ z + PULL * (w - first), errors.sum())

    bounds = [(0, None)] * len(first) + [(None, None)]
    return np.asarray(minimize(loss_and_slope, np.append(first, 0), jac=True, bounds=bounds).x[:-1])
