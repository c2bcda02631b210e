"""Describing pairs of nodes by the events before a time."""

from weakref import WeakKeyDictionary

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.common.seeding import generator, scrambled
from graphchorus.graph.ends import is_symmetric, source_first
from graphchorus.graph.graph import Graph
from graphchorus.kernels.events import AROUND, LAST, OF_A_TALLY, Events, State, describe_in_time
from graphchorus.methods.ranker.learning import ranker_scores
from graphchorus.methods.ranker.structure import Columns

LIFETIMES = (1 / 2000, 1 / 250, 1 / 50, 1 / 12, 1 / 3)
"""Of the decayed counts, as shares of the rows. That clock is steady when the pace changes."""
TIMED_LIFETIMES = (1 / 20_000, 1 / 1000, 1 / 50)
"""Further ones, as shares of the time from the first row to the last."""
REACHES = (1 / 8, 1 / 100)
AT_ONCE = 200_000
LATEST_ROWS = 2_500_000
_OF_LATEST_ROWS: "WeakKeyDictionary[Graph, History]" = WeakKeyDictionary()
"""New links and repeats ask for the same one."""
TICKS = 50_000
"""Ages are counted in this many parts of the rows, and of the time."""


def extent(graph: Graph) -> Floats:
    """The rows and the time that the lifetimes are shares of."""
    times = graph.times
    return np.array([len(times), np.ptp(times) or 1] if len(times) else [1, 1], float)


def window_start(graph: Graph) -> float:
    """The time from which a large graph's rows are followed one by one."""
    times = graph.times
    return float(
        np.partition(times, -LATEST_ROWS)[-LATEST_ROWS]
        if len(times) > LATEST_ROWS
        else times.min(initial=0)
    )


def since(graph: Graph, start: float) -> Graph:
    assert graph.rows is not None
    rows = graph.rows.between(start, np.inf)
    return graph if len(rows.pairs) == len(graph.times) else graph.of_rows(rows)


class History:
    """`units` are an `extent`. A question goes on from the one before, unless that was later.

    It `shuffles` the nodes' order in ties, where their numbers are not random already.
    """

    done: int
    state: State

    def __init__(self, graph: Graph, units: Floats, shuffles: bool = False) -> None:
        assert graph.rows is not None
        self.graph, self.ticks, rows, a = graph, TICKS / units, graph.rows, graph.adjacency
        pairs, oriented = source_first(graph, rows.pairs), not is_symmetric(graph)
        pairs = pairs if oriented else np.sort(pairs, axis=1)
        # Within one time, neither the order of the rows nor that of the nodes may tell anything.
        order = np.lexsort([scrambled(pairs[:, 0] << 32 | pairs[:, 1]), graph.times])
        self.times = times = graph.times[order]
        rates = [(1 / each, 0) for each in LIFETIMES] + [(0, 1 / each) for each in TIMED_LIFETIMES]
        self.events = Events(
            pairs[order],
            np.ones(len(order)) if rows.weights is None else rows.weights[order].astype(float),
            self._clocks(np.searchsorted(times, times, "right"), times),
            np.array(rates) / TICKS,
            a.indptr.astype(np.int32),
            a.indices.astype(np.int32),
            oriented,
            generator(0, "ties").permutation(graph.n_nodes)
            if shuffles
            else np.arange(graph.n_nodes),
        )
        self._restart()

    @classmethod
    def at_the_end(cls, graph: Graph, local: bool) -> "History":
        """Ready for questions without times, from any thread. If `local`, of the latest rows."""
        if graph in _OF_LATEST_ROWS and local:
            return _OF_LATEST_ROWS[graph]
        latest = since(graph, window_start(graph)) if local else graph
        history = cls(latest, extent(latest), local)
        history.describe(latest.edges[:1])
        if latest is not graph:
            _OF_LATEST_ROWS[graph] = history
        return history

    def describe(self, pairs: Pairs, times: Floats | None = None) -> Columns:
        """From the events strictly before each time or, without any, just after the last event."""
        if times is None:
            earlier = np.full(len(pairs), len(self.times))
            times = np.full(len(pairs), self.times.max(initial=-np.inf))
        else:
            earlier = np.searchsorted(self.times, times)
        order = np.argsort(earlier, kind="stable")
        if earlier.min(initial=self.done) < self.done:
            self._restart()
        asked = source_first(self.graph, pairs)[order], earlier[order]
        now, reach = self._clocks(earlier, times)[order], TICKS * np.array(REACHES)
        table = describe_in_time(self.events, self.state, self.done, *asked, now, reach)
        table[order], self.done = table.copy(), int(earlier.max(initial=self.done))
        return {
            name: x for name, x in zip(self._names(), table.T, strict=True) if self._tells(name)
        }

    def scores(self, model: Arrays, pairs: Pairs, times: Floats | None = None) -> Floats:
        """By a ranker of these features alone. One without trees gives all pairs its intercept."""
        scores = np.full(len(pairs), model.get("intercept", 0), np.float32)
        order = np.arange(len(pairs)) if times is None else np.argsort(times)
        for start in range(0, len(pairs) * ("roots" in model), AT_ONCE):
            rows = order[start : start + AT_ONCE]
            columns = self.describe(pairs[rows], None if times is None else times[rows])
            scores[rows] = ranker_scores(model, np.array([*columns.values()]).T)
        return scores

    def _names(self) -> list[str]:
        ends = [f"{e}_{kind}" for e in ("source", "target") for kind in ("sent", "received", "met")]
        own = [*OF_A_TALLY, *(f"decayed_{s}" for s in range(len(self.events.rates)))]
        return [
            *(f"{tally}_{name}" for tally in ("pair", "reverse", *ends) for name in own),
            *AROUND,
        ]

    def _tells(self, name: str) -> bool:
        if self.graph.sides is not None:
            return not name.startswith(("reverse", "source_received", "target_sent", *AROUND[:7]))
        return self.events.oriented or not (name.startswith("reverse") or "received" in name)

    def _clocks(self, rows: Ints, times: Floats) -> Floats:
        return np.asarray(np.column_stack([rows, times - self.times[:1].sum()]) * self.ticks)

    def _restart(self) -> None:
        slots, self.done = len(self.events.indices), 0
        tallies = slots + 3 * self.graph.n_nodes
        self.state = State(
            np.zeros((tallies, LAST + 1), np.int32),
            np.zeros((tallies, len(self.events.rates)), np.float32),
            np.zeros(slots, np.float32),
            *np.full((2, slots), -1, np.int32),
        )
