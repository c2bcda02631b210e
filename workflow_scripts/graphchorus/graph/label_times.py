"""A timed graph without what each node did from the time of its label onward."""

from dataclasses import replace

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.common.errors import InputError
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph

FEWEST_TO_MATCH = 5
"""A smaller class says too little about when labels are given to move the others' times."""
LATEST = (1, 2, 4, 8, 16)
"""The ages of a node's so-manyth latest rows show a burst or a silence, whatever time's unit."""
NEVER = 1e30


def matched_times(graph: Graph) -> Floats:
    """For each node, the time as of which it is described in training; infinity for the present.

    If only flagged accounts were cut short, a short history would give them away. So every class
    gets the same times, as the controls of a case-control study do: a node at the quantile q of
    its class takes the earliest q-quantile of any class, which is never after its own time.
    """
    own, rng = _own_times(graph), generator(0, "label times")
    groups = [rng.permutation(np.flatnonzero(members)) for members in _groups(graph)]
    groups = [nodes[np.argsort(own[nodes], kind="stable")] for nodes in groups]
    times = own.copy()
    for nodes in groups:
        quantiles = (np.arange(len(nodes)) + 0.5) / max(len(nodes), 1)
        for other in (each for each in groups if len(each) >= FEWEST_TO_MATCH):
            theirs = own[other[(quantiles * len(other)).astype(int)]]
            times[nodes] = np.minimum(times[nodes], theirs)
    return times


def as_labelled(graph: Graph, cut: float = np.inf) -> Graph:
    """The structure that methods are fitted on, with nothing from `cut` onward."""
    return _as_of(graph, np.minimum(matched_times(graph), cut))


def as_present(graph: Graph, cut: float = np.inf) -> Graph:
    """The structure that they answer about: at `cut`, a node without a label time is whole."""
    return _as_of(graph, np.minimum(_own_times(graph), cut))


def active_before(graph: Graph, times: Floats | float) -> Bools:
    """Which nodes have a row before their time."""
    assert graph.rows is not None
    first = np.full(graph.n_nodes, np.inf)
    np.minimum.at(first, graph.rows.pairs.ravel(), graph.times.repeat(2))
    return np.asarray(first < times)


def _own_times(graph: Graph) -> Floats:
    assert graph.label_times is not None
    return np.where(np.isnan(graph.label_times), np.inf, graph.label_times)


def _groups(graph: Graph) -> list[Bools]:
    """Those that a method learns to tell apart."""
    if graph.labels is None:
        return []
    if len(graph.classes) == 1 or graph.multi_label:
        return [graph.labelled, ~graph.labelled]
    return list(graph.labels.T)


def _as_of(graph: Graph, times: Floats) -> Graph:
    """A row stays if it is before the times of both its ends."""
    rows = graph.rows
    assert rows is not None
    assert rows.times is not None
    if not (kept := rows.times < times[rows.pairs].min(axis=1)).any():
        raise InputError(
            "label_time: no edge is earlier than the label times of both its ends. Check that "
            "both files count time alike, or set `label_time: false`."
        )
    weights = np.ones(len(kept)) if rows.weights is None else rows.weights
    now, columns = np.minimum(times, rows.times[kept].max()), []
    for ends in ([0], [1]) if graph.directed else ([0, 1],):
        row, end = np.nonzero(rows.times[:, None] < times[rows.pairs[:, ends]])
        nodes = rows.pairs[:, ends][row, end]
        ages = (now[nodes] - rows.times[row]).clip(min=0)
        columns += _activity(graph.n_nodes, nodes, ages, weights[row])
    return replace(graph.of_rows(rows[kept]), activity=np.column_stack(columns).astype(np.float32))


def _activity(n_nodes: int, nodes: Ints, ages: Floats, weights: Floats) -> list[Floats]:
    """Each node's rows: their count, the ages of some and of the first, and the latest weights.

    They include rows that a partner's label time hides, so no method may average these columns
    over neighbours.
    """
    order, counts = np.lexsort([ages, nodes]), np.bincount(nodes, minlength=n_nodes)
    nodes, ages, weights = nodes[order], ages[order], weights[order]
    ranks = 1 + np.arange(len(nodes)) - (counts.cumsum() - counts)[nodes]
    columns: list[Floats] = [counts.astype(np.float64)]
    for picked in (*(ranks == k for k in LATEST), ranks == counts[nodes]):
        columns.append(np.full(n_nodes, NEVER))
        columns[-1][nodes[picked]] = ages[picked]
    for k in LATEST[::2]:
        total = np.bincount(nodes, weights * (ranks <= k), n_nodes)
        columns.append(np.arcsinh(total / counts.clip(1, k)))
    return columns
