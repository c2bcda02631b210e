"""The highest entries in each row of a table."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.jit import kernel

STRIDE = 64
"""Entries that are compared with the last of the best so far all at once."""


@kernel()
def top_columns(table: Floats, count: int, row_keys: Ints, column_keys: Ints) -> Ints:
    """Rows × `count` columns, best first, padded with −1. An entry of −∞ is never among them.

    Of equal entries, that with the greater product of its two random keys comes first.
    """
    found = np.full((len(table), count), -1, np.int32)
    values, keys = np.empty(count, table.dtype), np.empty(count, np.uint64)
    for k in range(len(table)):
        values[:], keys[:], best = -np.inf, 0, found[k]
        for start in range(0, table.shape[1], STRIDE):
            part, floor, passing = table[k, start : start + STRIDE], values[-1], 0
            for at in range(len(part)):
                passing += part[at] >= floor
            for at in range(len(part) if passing else 0):
                value = part[at]
                if value < values[-1] or value == -np.inf:
                    continue
                key, place = row_keys[k] * column_keys[start + at], count
                while place and (value, key) > (values[place - 1], keys[place - 1]):
                    place -= 1
                    if place + 1 < count:
                        values[place + 1], keys[place + 1] = values[place], keys[place]
                        best[place + 1] = best[place]
                if place < count:
                    values[place], keys[place], best[place] = value, key, start + at
    return found
