"""Which listed rows become edges, with a count of those that do not."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Pairs
from graphchorus.graph.rows import Rows
from graphchorus.io.reading.numbering import number
from graphchorus.io.reading.roles import Roles
from graphchorus.io.reading.table import are_filled, is_among
from graphchorus.io.reading.values import is_dated, read_numbers, read_times
from graphchorus.io.reading.vocabulary import FALSE, TRUE


@dataclass(frozen=True, eq=False)
class MergedEdges:
    rows: Rows
    kept: Bools
    """Which listed rows describe an edge, mirror rows included."""
    dropped: dict[str, int]
    """How many listed rows are not among `rows`, by reason."""
    relation_names: list[str]
    signs: Floats | None
    """Of each listed row, where those take the place of the weights."""


def read_flags(roles: Roles) -> Bools:
    """Which rows are links, by the column `is_link`."""
    cells = roles.table[column := roles.columns["is_link"]].str.lower()
    problem = "is neither 0 nor 1, nor true or false. Correct it, or set `is_link: false`."
    roles.table.refuse(column, ~is_among(cells, [*TRUE, *FALSE, "-1"]), problem)
    return is_among(cells, TRUE)


def sift_rows(roles: Roles, pairs: Pairs, directed: bool) -> MergedEdges:
    """`pairs` holds every listed row's node numbers."""
    table, columns, source = roles.table, roles.columns, roles.source
    # Numbers that a graph file holds were written by a program, with a decimal point.
    decimal = source.decimal if table.unit in ("line", "row") else "."
    weights, times, relations, names = None, None, None, []
    signs = None
    reasons = {"self-loop": pairs[:, 0] == pairs[:, 1]}
    if "is_link" in columns:
        reasons["not a link"] = ~read_flags(roles)
    dated = False
    if column := columns.get("time"):
        times = read_times(table, column, source.time_format, decimal)
        dated = source.time_format is not None or is_dated(table[column])
    if column := columns.get("relation"):
        problem = "is no relation. Fill it in, or set `relation: false`."
        table.refuse(column, ~are_filled(table[column]), problem)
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
                "or `negative_weights: absolute`, or `weight: false` to ignore weights. To predict "
                "trust and distrust, set `negative_weights: sign`.",
            )
        if source.negative_weights == "sign":
            signs = np.sign(weights)
        if source.negative_weights in ("absolute", "sign"):
            weights = np.abs(weights)
        reasons |= {"zero weight": weights == 0, "negative weight": weights < 0}
        reasons |= {"below min_weight": weights < (source.min_weight or 0)}

    kept, dropped = np.ones(len(pairs), bool), {}
    for reason, applies in reasons.items():
        dropped[reason] = int((kept & applies).sum())
        kept &= ~applies
    if column := columns.get("relation"):
        texts, (places,) = number([table[column][kept]])
        relations, names = np.zeros(len(pairs), np.int64), texts.tolist()
        relations[kept] = places
    # The size of a rating would give its sign away.
    counted, weights = kept, weights if signs is None else None
    if weights is not None and not directed:
        forward = kept & (pairs[:, 0] < pairs[:, 1])
        values = [each for each in (weights, times, relations) if each is not None]
        if _mirror_each_other(pairs, values, forward, kept & ~forward):
            counted, dropped["mirror of another row"] = forward, int(forward.sum())
    rows = Rows(pairs, weights, times, relations, source.merge, dated)
    rows = rows if counted.all() else rows[counted]
    return MergedEdges(
        rows, kept, {why: count for why, count in dropped.items() if count}, names, signs
    )


def _mirror_each_other(pairs: Pairs, values: list[Any], forward: Bools, backward: Bools) -> bool:
    """Whether the backward rows are the forward ones turned round, with equal values."""
    if forward.sum() != backward.sum():
        return False
    base = pairs.max() + 1

    def in_order(rows: Bools, ends: list[int]) -> list[Floats]:
        keys = [*(value[rows] for value in values), pairs[rows] @ np.array(ends)]
        order = np.lexsort(keys)
        return [key[order] for key in keys]

    return all(map(np.array_equal, in_order(forward, [base, 1]), in_order(backward, [1, base])))
