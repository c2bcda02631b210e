"""Weighing link scorers of any family."""

import numpy as np

from graphchorus.arrays import Bools, Floats
from graphchorus.methods.blends._weighing import WeightedMembers


class LinkChorus(WeightedMembers):
    """Logistic regression on the members' scores, with weights that cannot be negative."""

    def weigh(self, z: Floats, linked: Bools, rng: np.random.Generator) -> Floats:
        from scipy.optimize import minimize
        from scipy.special import expit

        x = np.column_stack([z, np.ones(len(z))])

        def loss(w: Floats) -> tuple[float, Floats]:
            odds = x @ w
            return np.logaddexp(0, odds).sum() - odds @ linked + w @ w, (
                expit(odds) - linked
            ) @ x + 2 * w

        bounds = [(0, None)] * z.shape[1] + [(None, None)]
        w = minimize(loss, np.zeros(x.shape[1]), jac=True, bounds=bounds).x[:-1]
        return np.asarray(w / w.sum() if w.any() else np.eye(len(w))[0])
