"""The node table's column that says when each label was given."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.label_times import active_before
from graphchorus.io.reading.classes import known_labels
from graphchorus.io.reading.roles import Roles
from graphchorus.io.reading.table import to_bools
from graphchorus.io.reading.values import is_dated, read_times


def with_label_times(graph: Graph, roles: Roles, node_of_row: Ints) -> Graph:
    """`graph` has its labels. A blank time means that the label holds to the last edge."""
    if (labelled := graph.labelled).any() and graph.timed:
        roles.assign_headed("label_time", ["label time"])
    if "label_time" not in roles.columns:
        return graph
    if graph.rows is None or not graph.timed:
        raise InputError("label_time: the edges have no times. Set `time`, or remove `label_time`.")
    if not labelled.any():
        raise InputError(
            "label_time: the nodes have no labels. Set `label`, or remove `label_time`."
        )
    own, given = np.full(graph.n_nodes, np.nan), to_bools(known_labels(roles, "label_time") != "")
    if given.any():
        own[node_of_row[given]] = _read(roles, ~given, graph.rows.dated)
    own[~labelled] = np.nan
    title = roles.table.title(roles.columns["label_time"])
    if not (timed := np.isfinite(own)).any():
        raise InputError(f"label_time: the column {title!r} has no time for any labelled node.")
    if (early := int((timed & ~active_before(graph, own)).sum())) == timed.sum():
        raise InputError(
            f"label_time: no node has an edge before its time in {title!r}. Check that both files "
            "count time alike, or set `label_time: false`."
        )
    notes = graph.receipt["notes"]
    if early:
        notes.append(f"Not learned from, with no edge before their label time: {early:,} nodes.")
    if own[timed].min() > graph.times.max():
        notes.append(f"All times in {title!r} are after the last edge, so they hide nothing.")
    return replace(graph, label_times=own)


def _read(roles: Roles, blank: Bools, dated: bool) -> Floats:
    table, source = roles.table.without(blank, "blank"), roles.source
    column = roles.columns["label_time"]
    if not source.time_format and is_dated(table[column]) != dated:
        raise InputError(
            f"label_time: the edges' times are {'dates' if dated else 'numbers'}, unlike those in "
            f"{table.title(column)!r}. Write both alike, or set `label_time: false`."
        )
    # `time_format` may be meant for the edges alone.
    with suppress(InputError):
        return read_times(table, column, source.time_format, source.decimal)
    try:
        return read_times(table, column, None, source.decimal)
    except InputError as error:
        raise InputError(str(error).replace("`time: false`", "`label_time: false`")) from None
