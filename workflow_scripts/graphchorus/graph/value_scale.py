"""The scale on which numeric labels are learned."""

from typing import NamedTuple, Self

import numpy as np

from graphchorus.common.arrays import Floats

SKEWED = 2
"""The skewness of an exponential distribution. Beyond it, a few values decide a squared error."""
KNEE = 0.05
"""The share of the sizes other than 0 that lie where a logarithmic scale is still linear."""


def is_skewed(values: Floats) -> bool:
    """Whether the tail is long, and a logarithm would at least halve the skewness."""
    if len(values) < 3 or (skewness := _skewness(values)) <= SKEWED:
        return False
    return _skewness(np.arcsinh(values / _knee(values))) < skewness / 2


class ValueScale(NamedTuple):
    """z = (t − centre) / spread, where t is the value y or, if skewed, asinh(y / knee).

    The inverse hyperbolic sine is a logarithm that also takes zeros and negative numbers.
    """

    knee: float
    """0 where the scale is linear."""
    centre: float
    spread: float
    lowest: float
    highest: float
    """The values that a logarithmic scale maps back to stay within these."""

    @classmethod
    def of(cls, values: Floats) -> Self:
        knee = _knee(values) if is_skewed(values) else 0.0
        t = np.arcsinh(values / knee) if knee else values
        # An error on that scale multiplies, so it may not lead far beyond the known values.
        lowest, highest = values.min(), values.max()
        lowest, highest = min(10 * lowest, 0), max(10 * highest, 0)
        return cls(knee, float(t.mean()), float(t.std()) or 1.0, float(lowest), float(highest))

    def scaled(self, values: Floats) -> Floats:
        t = np.arcsinh(values / self.knee) if self.knee else values
        return np.asarray((t - self.centre) / self.spread)

    def restored(self, z: Floats) -> Floats:
        t = self.centre + self.spread * z.astype(np.float64)
        if not self.knee:
            return np.asarray(t)
        ends = np.arcsinh(np.array([self.lowest, self.highest]) / self.knee)
        return np.asarray(self.knee * np.sinh(t.clip(*ends)))


def _knee(values: Floats) -> float:
    return float(np.quantile(np.abs(values[values != 0]), KNEE))


def _skewness(values: Floats) -> float:
    return float(abs((((values - values.mean()) / (values.std() or 1)) ** 3).mean()))
