"""Putting any method's scores on one scale, by their place among its scores of reference pairs."""

import numpy as np
from scipy.special import expit

from graphchorus.common.arrays import Floats

KNOTS = 64


def common_scale(reference: Floats) -> Floats:
    """Two rows: some quantiles of the reference scores, and the log-odds of their ranks."""
    ordered = np.sort(reference.astype(np.float64)) if len(reference) else np.zeros(1)
    count = len(ordered)
    # The few most extreme scores would be too noisy a landmark.
    reach = np.log(max(count / 10, 2))
    knots = ordered[(expit(np.linspace(-reach, reach, KNOTS)) * count).astype(int)]
    below, up_to = (np.searchsorted(ordered, knots, side) for side in ("left", "right"))
    rank = (below + up_to) / (2 * count)
    return np.array([knots, np.log(rank / (1 - rank))])


def on_scale(scores: Floats, scale: Floats) -> Floats:
    """The scores in the same order, ties included: beyond the outer knots they rise slowly."""
    knots, levels = scale
    beyond = scores - np.clip(scores, knots[0], knots[-1])
    unit = (knots[-1] - knots[0]) / (levels[-1] - levels[0]) if knots[-1] > knots[0] else 1
    return np.asarray(np.interp(scores, knots, levels) + np.arcsinh(beyond / unit))
