"""Weighted draws in constant time, by Walker's alias method (Vose, 1991)."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import either
from graphchorus.kernels.jit import inlined, kernel
from graphchorus.kernels.streams import Stream, uniform


class AliasTable(NamedTuple):
    """Pick a slot uniformly; keep it with probability `keep[slot]`, or else take `alias[slot]`."""

    keep: Floats
    alias: Ints


def alias_table(weights: Floats | Ints, indptr: Ints | None = None) -> AliasTable:
    """A table for all the weights or, given a CSR matrix's `indptr`, for each of its rows."""
    bounds = np.asarray([0, len(weights)] if indptr is None else indptr, np.int64)
    table = AliasTable(np.ones(len(weights), np.float32), np.arange(len(weights), dtype=np.int32))
    _level_rows(table, bounds, np.array(weights, np.float64))
    return table


@inlined
def draw_between(table: AliasTable, start: int, stop: int, stream: Stream) -> int:
    """A slot of the row that spans `start:stop`, in proportion to its weight."""
    point = uniform(stream) * (stop - start)
    slot = np.uintp(start + int(point))
    return int(either(point - int(point) < table.keep[slot], slot, table.alias[slot]))


@inlined
def draw(table: AliasTable, stream: Stream) -> int:
    """A slot of a table that has one row, in proportion to its weight."""
    return draw_between(table, 0, len(table.keep), stream)


@kernel()
def _level_rows(table: AliasTable, indptr: Ints, mass: Floats) -> None:
    """Top up each light slot to its row's mean from a heavy one. This uses up `mass`."""
    light, heavy = np.empty(len(mass), np.int32), np.empty(len(mass), np.int32)
    for row in range(len(indptr) - 1):
        start, stop = indptr[row], indptr[row + 1]
        mean = mass[start:stop].sum() / max(stop - start, 1)
        n_light = n_heavy = 0
        for slot in range(start, stop):
            if mass[slot] < mean:
                light[n_light] = slot
                n_light += 1
            else:
                heavy[n_heavy] = slot
                n_heavy += 1
        while n_light and n_heavy:
            taker, giver = light[n_light - 1], heavy[n_heavy - 1]
            table.keep[taker], table.alias[taker] = mass[taker] / mean, giver
            mass[giver] -= mean - mass[taker]
            if mass[giver] < mean:
                light[n_light - 1] = giver
                n_heavy -= 1
            else:
                n_light -= 1
