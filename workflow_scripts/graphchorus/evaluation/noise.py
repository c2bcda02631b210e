"""How far the scores on one test set would move if its items were drawn again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.common.seeding import scrambled

SKETCH = 1000


class Noise(NamedTuple):
    variances: Floats
    """Methods × methods: of each paired difference and, on the diagonal, of each score."""
    freedom: float
    """The degrees of freedom that they rest on."""
    sketch: Ints
    """A sample of the test set, by hash, so that two sketches overlap as much as their sets do."""

    def at_least(self, variance: float, methods: Sequence[bool]) -> "Noise":
        """With that floor under every difference from one of these methods."""
        floors = variance * np.not_equal.outer(methods, methods)
        return self._replace(variances=np.maximum(self.variances, floors))


def sampling_noise(
    influences: Iterable[Floats], tested: Ints, ends: Pairs | None = None, top: int | None = None
) -> Noise:
    """The noise of several methods' scores on the same items, from their influence values.

    `tested` numbers the held-out nodes or links. Items that are pairs give their `ends`: two that
    share a node may then be correlated (the dyadic variance of Fafchamps and Gubert, 2007).
    `top` is how many of the items a score rests on, if not on all.
    """
    items, table, count = _gather(influences)
    count = min(count, top or count)
    products = table @ table.T
    variances, units = _of_differences(products), float(count)
    if ends is not None and len(items):
        nodes = np.unique(ends[items].ravel(), return_inverse=True)[1]
        sums = np.array([np.bincount(nodes, row.repeat(2)) for row in table])
        sizes = np.bincount(nodes).astype(np.float64)
        effective_nodes = sizes.sum() ** 2 / (sizes @ sizes)
        # The sums hold each item twice, and centring them takes away a share of the variance.
        dyadic = _of_differences(sums @ sums.T - products) / max(1 - 4 / effective_nodes, 0.5)
        variances, units = np.maximum(variances, dyadic), min(units, effective_nodes)
    # One imagined item on which the methods disagree, so that a few perfect scores prove nothing.
    return Noise(variances + 1 / max(count, 1) ** 2, max(units - 1, 1), _sketch(tested))


def _sketch(items: Ints) -> Ints:
    return np.sort(items[np.argsort(scrambled(items))[:SKETCH]])


def _gather(influences: Iterable[Floats]) -> tuple[Ints, Floats, int]:
    """The items with any influence, methods × those, and how many items there are in all."""
    rows = [(np.flatnonzero(each), each[each != 0], len(each)) for each in influences]
    used = np.zeros(count := rows[0][2], bool)
    for own, _, _ in rows:
        used[own] = True
    table, column = np.zeros((len(rows), used.sum())), used.cumsum() - 1
    for row, (own, values, _) in zip(table, rows, strict=True):
        row[column[own]] = values
    return np.flatnonzero(used), table, count


def _of_differences(covariance: Floats) -> Floats:
    own = covariance.diagonal()
    variances = own[:, None] + own - 2 * covariance
    np.fill_diagonal(variances, own)
    return np.asarray(variances.clip(0))
