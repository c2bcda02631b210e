"""Making a timed graph ready to be forecast, and finding out whether it can be."""

from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

import numpy as np

from graphchorus.common.arrays import Floats, Ints, distinct
from graphchorus.graph.cuts import stretches, usual_gap
from graphchorus.graph.graph import Graph
from graphchorus.graph.size import is_large
from graphchorus.io.times import looking_ahead, shown_span, shown_times
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step

BACKTESTS = 3
"""The cuts, or the random tenths, that measure how far a list can be trusted."""
LEAST_PAST, MOST_STRETCHES = 0.05, 1001
"""The share of the rows that must precede a cut; and how many cuts are counted at most."""
LEAST_LISTABLE = 0.02
CLEAR = 3
"""The z from which recent activity says more than old activity."""
NO_SIGNAL = (
    "The times show no clear signal: recent activity says no more about the latest rows than old "
    "activity does. If they are not the times at which the links arose, set `time: false`."
)
SNAPSHOTS = 12
"""Up to this many times in a horizon, the outlook counts them."""


class PrepareForecast(Step):
    """The graph as a forecast sees it: with its horizon, and with weights that decay."""

    rule = "split_links"
    structure = Output[Graph]("forecast.graph")
    about = Output[dict[str, Any]]("about.json")

    graph: Artifact[Graph]
    horizon: float | str | None
    features: bool
    """Whether it keeps them. A node table has no dates, and so may describe the present."""

    def run(self, inputs: Inputs) -> Outputs:
        graph = inputs.load(self.graph)
        assert graph.rows is not None
        rows = looking_ahead(graph.rows, self.horizon)
        # In the order of their times, every cut's rows are a part of the mapped file.
        graph = graph.of_rows(
            rows[np.argsort(graph.times, kind="stable")] if is_large(graph) else rows
        )
        graph = graph if self.features else replace(graph, features=None)
        start = np.quantile(graph.times, LEAST_PAST, method="lower")
        found = list(islice(takewhile(lambda s: s[0] > start, stretches(graph)), MOST_STRETCHES))
        assert graph.rows is not None
        edge_of_row = np.unique(graph.encode(graph.rows.pairs), return_inverse=True)[1]
        counts, times = (
            _kinds_of_pairs(graph, edge_of_row, found[:BACKTESTS]),
            distinct(graph.times),
        )
        new, repeats, unseen = counts / max(counts.sum(), 1)
        recency = _recency(graph, edge_of_row, times)
        about = {
            "stretches": len(found),
            "obstacle": _obstacle(graph, len(times), len(found), counts),
            "horizon": _horizon(graph),
            "dates": [_dates(graph, *stretch) for stretch in found[:1]],
            "starts": _starts(graph, found),
            "notes": [
                outlook(graph),
                f"Of the pairs that followed the latest cuts, {new:.0%} were new, {repeats:.0%} "
                f"were repeats, and {unseen:.0%} had a node not yet seen, which no list can hold.",
            ],
            "doubts": [*[NO_SIGNAL] * bool(recency <= CLEAR), *_stray_end(graph)],
        }
        return {self.structure: graph, self.about: about}


def outlook(graph: Graph) -> str:
    """How far the forecast from this graph looks, in its own units."""
    assert graph.rows is not None
    rows, last = graph.rows, graph.times.max()
    now, until = shown_times(rows, np.array([last, last + rows.horizon * rows.by_duration]))
    if rows.by_duration:
        count = round(rows.horizon / (usual_gap(graph.times) or rows.horizon))
        end = f"to the next {count} of its times" if count <= SNAPSHOTS else f"until {until}"
        return f"The forecast looks {_horizon(graph)} ahead, from {now} {end}."
    ahead = f"The forecast looks ahead from {now}, by {_horizon(graph)}"
    for start, _ in islice(stretches(graph), 1):
        span = shown_span(rows, last - graph.times[graph.times < start].max())
        ahead += (
            f". The last such stretch had {(graph.times >= start).sum():,} rows and took {span}"
        )
    return f"{ahead}."


def _horizon(graph: Graph) -> str:
    assert graph.rows is not None
    if graph.rows.by_duration:
        return shown_span(graph.rows, graph.rows.horizon)
    return f"{100 * graph.rows.horizon:.3g}% of the rows so far"


def _starts(graph: Graph, found: list[tuple[float, float]]) -> list[str]:
    assert graph.rows is not None
    return shown_times(graph.rows, np.array([start for start, _ in found]))


def _dates(graph: Graph, start: float, end: float) -> str:
    assert graph.rows is not None
    first, last = shown_times(graph.rows, np.array([start, graph.times[graph.times < end].max()]))
    return first if first == last else f"{first} to {last}"


def _kinds_of_pairs(graph: Graph, edge_of_row: Ints, found: list[tuple[float, float]]) -> Floats:
    """The new, repeated and unseen pairs of these stretches' `Cut`s, without building each past."""
    times, counts = graph.times, np.zeros(3)
    first, arrival = np.full(len(graph.edges), np.inf), np.full(graph.n_nodes, np.inf)
    np.minimum.at(first, edge_of_row, times)
    for nodes in graph.edges.T:
        np.minimum.at(arrival, nodes, first)
    for start, end in found:
        edges = distinct(edge_of_row[(start <= times) & (times < end)])
        known, seen = first[edges] < start, (arrival[graph.edges[edges]] < start).all(axis=1)
        counts += [(seen & ~known).sum(), known.sum(), (~seen).sum()]
    return counts


def _obstacle(graph: Graph, n_times: int, stretches: int, counts: Floats) -> str | None:
    assert graph.rows is not None
    rows = graph.rows
    if n_times < 3:
        return f"the rows have only {n_times} distinct time{'s' * (n_times > 1)}, too few to cut"
    if rows.by_duration and rows.horizon < 0.75 * (gap := usual_gap(graph.times)):
        return f"its times are {shown_span(rows, gap)} apart, which is more than the `horizon`"
    if stretches < 2:
        span = shown_span(rows, float(np.ptp(graph.times)))
        if rows.by_duration and "unit" in span:
            span += " (`30d` takes them for seconds, and `horizon: 2` means 2 of their unit)"
        return f"the rows span {span}, too little to cut twice by a `horizon` of {_horizon(graph)}"
    # A cut may fall among one newcomer's rows, which leaves a pair that could be listed.
    *listable, unseen = counts
    if unseen > sum(listable) and sum(listable) - BACKTESTS < LEAST_LISTABLE * unseen:
        return "nearly every later row has a node not seen before, as in a graph of citations"
    return None


def _stray_end(graph: Graph) -> list[str]:
    assert graph.rows is not None
    first, most, last = np.quantile(graph.times, [0.01, 0.99, 1], method="lower")
    usual, stray = shown_times(graph.rows, np.array([most, last]))
    doubt = (
        f"99% of the rows end by {usual}, but the forecast starts from the last, at {stray}. "
        "If that is a slip, correct it."
    )
    return [doubt] * bool(last - most > most - first)


def _recency(graph: Graph, edge_of_row: Ints, distinct_times: Floats) -> float:
    """A z of whether the last third of the rows is more like the second than like the first.

    It is the greater of that for the nodes and that for the pairs. Shuffled times give about 0.
    """
    assert graph.rows is not None
    times, pairs = graph.times, graph.rows.pairs
    if (count := len(distinct_times)) < 3:
        return 0
    thirds = np.searchsorted(distinct_times[count * np.array([1, 2]) // 3], times, "right")
    share, found = (thirds == 1).sum() / (thirds < 2).sum(), []
    for items in (pairs, edge_of_row[:, None]):
        later = np.bincount(items[thirds == 2].ravel(), minlength=items.max() + 1)
        likeness = np.log1p(later)[items[thirds < 2]].sum(axis=1)
        lead = (likeness - likeness.mean()) @ (thirds[thirds < 2] == 1)
        found.append(
            lead / np.sqrt(max(likeness.var(), 1e-9) * len(likeness) * share * (1 - share))
        )
    return float(max(found))
