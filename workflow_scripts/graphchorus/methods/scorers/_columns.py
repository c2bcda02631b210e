"""Reading entries of a nodes × nodes matrix that is only ever computed a few columns at a time."""

from collections.abc import Callable

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Pairs
from graphchorus.common.progress import progress

COLUMNS_AT_ONCE = 32


def entries(times: Callable[[Floats], Floats], n_nodes: int, pairs: Pairs) -> Floats:
    """S[u, v] for each pair, where `times(X)` is S X. Each distinct v costs one column."""
    order = np.argsort(pairs[:, 1])
    columns, place = np.unique(pairs[order, 1], return_inverse=True)
    values = np.empty(len(pairs))
    for first in progress(range(0, len(columns), COLUMNS_AT_ONCE), "blocks of nodes"):
        block = columns[first : first + COLUMNS_AT_ONCE]
        units = np.zeros((n_nodes, len(block)))
        units[block, np.arange(len(block))] = 1
        asked = slice(*np.searchsorted(place, [first, first + COLUMNS_AT_ONCE]))
        values[order[asked]] = times(units)[pairs[order[asked], 0], place[asked] - first]
    return values


def first_end_is_commoner(pairs: Pairs) -> Bools:
    """The pairs whose first end is in more of the pairs, so that its column would serve more."""
    first, second = np.bincount(pairs.ravel())[pairs].T
    return np.asarray(first > second)


def rounded(scores: Floats) -> Floats:
    """Seven significant digits, in float64's range.

    The last digits depend on which end a score was computed from, and on the order of its terms.
    Dropping them keeps equal scores tied, and a pair's score the same in any batch.
    """
    mantissas, exponents = np.frexp(scores)
    return np.asarray(np.ldexp(mantissas.astype(np.float32).astype(np.float64), exponents))
