"""Cutting a timed graph into its past and the stretch of one horizon that follows."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from graphchorus.common.arrays import Floats, Pairs, distinct
from graphchorus.graph.graph import Graph


class Cut(NamedTuple):
    past: Graph
    new: Pairs
    """The pairs that first occur in the stretch, of nodes that the past has seen."""
    repeats: Pairs
    """The edges of the past that occur again in it."""
    unseen: int
    """How many of its pairs have a node that the past has not seen."""

    @classmethod
    def of(cls, graph: Graph, start: float, end: float) -> Self:
        assert graph.rows is not None
        past, pairs = graph.before(start), graph.only(graph.rows.between(start, end).pairs).edges
        known, seen = past.has_edges(pairs), (past.degrees > 0)[pairs].all(axis=1)
        return cls(past, pairs[seen & ~known], pairs[known], int((~seen).sum()))


def first_times(graph: Graph, links: Pairs) -> Floats:
    """When each of these pairs or triples first occurred, or infinity."""
    assert graph.rows is not None
    order = np.argsort(graph.times)
    listed = graph.encode(
        (graph.listed_triples if links.shape[1] == 3 else graph.rows.pairs)[order]
    )
    codes, first = np.unique(listed, return_index=True)
    times = np.append(graph.times[order[first]], np.inf)
    return np.where(
        graph.has_edges(links), times[np.searchsorted(codes, graph.encode(links))], np.inf
    )


def usual_gap(times: Floats) -> float:
    """Between distinct times."""
    gaps = np.diff(distinct(times))
    return float(np.median(gaps)) if len(gaps) else 0.0


def stretches(graph: Graph, steps: int = 1) -> Iterator[tuple[float, float]]:
    """The start and the end of each horizon, from the latest back. Equal times stay together.

    With several `steps` to a horizon, they overlap.
    """
    assert graph.rows is not None
    horizon, (times, counts) = graph.rows.horizon, np.unique(graph.times, return_counts=True)
    earlier, bounds, end = np.append(0, counts.cumsum()), np.append(times, np.inf), len(times)
    # Snapshots go by the nearest whole number, since months differ in length.
    reach = horizon - usual_gap(times) / 2
    while end > 1:
        if graph.rows.by_duration:
            start = min(int(np.searchsorted(times, times[end - 1] - reach, "right")), end - 1)
        else:
            aim = earlier[end] / (1 + horizon)
            start = max(int(np.searchsorted(earlier[: end - 1], np.ceil(aim).astype(int))) - 1, 1)
            start += int(np.abs(earlier[start : min(start + 2, end)] - aim).argmin())
        if not start:
            return
        yield float(bounds[start]), float(bounds[end])
        end -= max((end - start) // steps, 1)
