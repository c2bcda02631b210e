"""Gradient-boosted trees on what came before each event."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats, Pairs, distinct
from graphchorus.graph.ends import is_symmetric, source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.costs import Cost
from graphchorus.methods.scorers._timed import TimedScorer

if TYPE_CHECKING:
    from graphchorus.methods.ranker.history import History

BOOSTING = {"learning_rate": 0.08, "num_leaves": 24, "max_depth": 7, "feature_fraction": 0.3}
PER_EVENT = 4


class NextEvent(TimedScorer):
    """Boosted trees that tell the very next event from others, by what came before it.

    A chorus and `boosted_pairs` ask it about pairs that come with a time.
    See [scores as of a time](models.md#scores-as-of-a-time).
    """

    negatives: Literal["random", "historical"] = "random"
    """What an event is set against: its source with any target, or also any earlier pair."""
    max_events: int = Field(30_000, gt=0)
    """How many of the latest events to learn from."""
    trees: int = Field(200, gt=0)
    """Rounds of boosting."""

    def cost(self, stats: GraphStats) -> Cost:
        events = min(self.max_events, 3 * stats.edges)
        return self.scoring_cost(stats, 5 * events).plus(200, events * self.trees / 1e6)

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        followed = min(stats.edges, 2_000_000)
        return Cost.for_pairs(stats, pairs).plus(300, 1 + (followed + pairs) / 150_000)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        from graphchorus.methods.ranker.history import History, extent, since, window_start
        from graphchorus.methods.ranker.learning import fit_ranker

        window = {"since": np.array(window_start(graph))} if is_large(graph) else {}
        graph = since(graph, float(window.get("since", -np.inf)))
        history = History(graph, units := extent(graph))
        pairs, times, linked = self._examples(history, context.rng)
        if linked.all():
            return {**window, "extent": units}
        x = np.array([*history.describe(pairs, times).values()]).T
        model = fit_ranker(x, linked, np.zeros(len(x)), BOOSTING, self.trees, context.rng)
        return {**model, **window, "extent": units}

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return self.score_at(graph, model, pairs, None)

    def score_at(self, graph: Graph, model: Arrays, pairs: Pairs, times: Floats | None) -> Floats:
        from graphchorus.methods.ranker.history import History, since

        graph = since(graph, float(model.get("since", -np.inf)))
        return History(graph, model["extent"]).scores(model, pairs, times)

    def _examples(
        self, history: History, rng: np.random.Generator
    ) -> tuple[Pairs, Floats, np.ndarray]:
        """Pairs, their times, and which of them are events. The first time has no past."""
        graph, pairs, times = history.graph, history.events.pairs, history.times
        rows = np.flatnonzero(times > times.min(initial=np.inf))[-self.max_events :]
        own = rows.repeat(PER_EVENT)
        others = rng.permuted(pairs[own], axis=1) if is_symmetric(graph) else pairs[own]
        others[:, 1] = rng.choice(
            distinct(pairs.ravel() if is_symmetric(graph) else pairs[:, 1]), len(own)
        )
        if self.negatives == "historical":
            firsts = np.sort(np.unique(graph.encode(pairs), return_index=True)[1])
            earlier = pairs[firsts[rng.integers(np.searchsorted(times[firsts], times[own]))]]
            own, others = np.tile(own, 2), np.vstack([others, earlier])
        asked, moments = np.vstack([pairs, others]), np.append(times, times[own])
        codes = [np.unique(x, return_inverse=True)[1] for x in (graph.encode(asked), moments)]
        keys = codes[0] * len(moments) + codes[1]
        free = ~np.isin(keys[len(pairs) :], keys[: len(pairs)]) & (others[:, 0] != others[:, 1])
        kept = np.append(rows, len(pairs) + np.flatnonzero(free))
        return source_first(graph, asked[kept]), moments[kept], kept < len(pairs)
