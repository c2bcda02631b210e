"""Which listed rows become edges, with a count of those that do not."""

from dataclasses import dataclass

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Pairs
from graphchorus.graph.rows import Rows
from graphchorus.io.reading.listing import Listing
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.values import read_numbers, read_times


@dataclass(frozen=True, eq=False)
class MergedEdges:
    rows: Rows
    kept: Bools
    """Which listed rows describe an edge, mirror rows included."""
    dropped: dict[str, int]
    """How many listed rows are not among `rows`, by reason."""


def sift_rows(
    listing: Listing, pairs: Pairs, columns: dict[str, int], source: FileSource
) -> MergedEdges:
    """`pairs` holds every listed row's node numbers, and `columns` the columns by role."""
    table = listing.edges
    # Numbers that a graph file holds were written by a program, with a decimal point.
    decimal = source.decimal if table.unit in ("line", "row") else "."
    weights: Floats | None = None
    times: Floats = np.empty(0)
    if "time" in columns:
        times = read_times(table, columns["time"], source.time_format, decimal)
    reasons = {"self-loop": pairs[:, 0] == pairs[:, 1]}
    if column := columns.get("weight"):
        weights = read_numbers(table, column, decimal)
        table.refuse(
            column,
            ~np.isfinite(weights),
            "is not a finite number. Correct it, or set `weight: false` to ignore weights.",
        )
        if source.negative_weights == "refuse":
            table.refuse(
                column,
                weights < 0,
                "is negative, and a weight is an edge's strength. Set `negative_weights: drop` "
                "or `negative_weights: absolute`, or `weight: false` to ignore weights.",
            )
        if source.negative_weights == "absolute":
            weights = np.abs(weights)
        reasons |= {"zero weight": weights == 0, "negative weight": weights < 0}
        reasons |= {"below min_weight": weights < (source.min_weight or 0)}

    kept, dropped = np.ones(len(pairs), bool), {}
    for reason, applies in reasons.items():
        dropped[reason] = int((kept & applies).sum())
        kept &= ~applies
    counted = kept
    if weights is not None and not listing.directed:
        forward = kept & (pairs[:, 0] < pairs[:, 1])
        values = [weights, times] if len(times) else [weights]
        if _mirror_each_other(pairs, values, forward, kept & ~forward):
            counted, dropped["mirror of another row"] = forward, int(forward.sum())
    rows = Rows(
        pairs[counted],
        None if weights is None else weights[counted],
        times[counted] if len(times) else None,
        merge=source.merge,
    )
    return MergedEdges(rows, kept, {reason: count for reason, count in dropped.items() if count})


def _mirror_each_other(pairs: Pairs, values: list[Floats], forward: Bools, backward: Bools) -> bool:
    """Whether the backward rows are the forward ones turned round, with equal values."""
    if forward.sum() != backward.sum():
        return False
    base = pairs.max() + 1

    def in_order(rows: Bools, ends: list[int]) -> list[Floats]:
        keys = [*(value[rows] for value in values), pairs[rows] @ np.array(ends)]
        order = np.lexsort(keys)
        return [key[order] for key in keys]

    return all(map(np.array_equal, in_order(forward, [base, 1]), in_order(backward, [1, base])))
