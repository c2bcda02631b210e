"""Holding out the latest links."""

from abc import abstractmethod
from dataclasses import replace
from itertools import islice
from typing import Literal

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.common.errors import InputError
from graphchorus.graph.cuts import Cut, stretches
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.tasks.links.splits import MOST_PAIRED, HeldOut, LinkSplit, Shares


class SplitByTime(LinkSplit):
    @abstractmethod
    def bounds(self, graph: Graph) -> dict[str, tuple[float, float]]:
        """The start and the end of each part."""


class LatestLinks(Shares, SplitByTime):
    """Hold out the latest rows, cut before they merge, so that weights use earlier rows only.

    With `test` or `valid` written there is one cut. Without, each seed is a cut, one `horizon`
    before the last. Rows of equal time stay together. A held-out link is a pair first seen after
    the cut. One with an end that was not yet seen cannot be predicted, and is only counted.
    """

    kind: Literal["time"] = "time"

    def bounds(self, graph: Graph) -> dict[str, tuple[float, float]]:
        test = _cut(graph.times, np.inf, self.test)
        valid = _cut(graph.times, test, self.test + self.valid) if self.valid else test
        return {"valid": (valid, test), "test": (test, np.inf)}

    def split(self, graph: Graph, rng: np.random.Generator) -> dict[str, HeldOut]:
        bounds, parts = self.bounds(graph), {}
        for part, (start, end) in bounds.items():
            parts[part] = own = _held_out(graph, cut := Cut.of(graph, start, end), rng)
            if start < end and not len(own.negatives) and not len(own.repeats):
                raise InputError(
                    f"The split by time leaves nothing to predict in its {part} part: no repeat, "
                    "and no new pair of nodes seen before or no pair that stays unlinked. Raise "
                    f"the split's `{part}`, or set `time: false`."
                )
            note = f"Links left out of the {part} part because an end was not seen before: "
            parts[part] = replace(own, notes=(f"{note}{cut.unseen:,}.",) * bool(cut.unseen))
        if abs((share := np.mean(graph.times >= bounds["test"][0])) - self.test) > self.test / 4:
            note = (
                f"Equal times stay together, so the test part is the last {share:.1%} of the rows."
            )
            parts["test"] = replace(parts["test"], notes=(*parts["test"].notes, note))
        return parts

    def description(self) -> str:
        return f"split by time, {self.shares()}"


class RollingCut(SplitByTime):
    """Tests on one horizon, counted from the latest, and validates on the one before."""

    cut: int = 0
    valid: bool = True

    def bounds(self, graph: Graph) -> dict[str, tuple[float, float]]:
        parts = ("test", "valid")[: 1 + self.valid]
        return dict(zip(parts, islice(stretches(graph), self.cut, None), strict=False))

    def split(self, graph: Graph, rng: np.random.Generator) -> dict[str, HeldOut]:
        own = self.bounds(graph).items()
        return {part: _held_out(graph, Cut.of(graph, *stretch), rng) for part, stretch in own}

    def description(self) -> str:
        return "split by time, with a cut for each seed"


def _cut(times: Floats, before: float, share: float) -> float:
    """The time, after the first and under `before`, from which nearest to `share` of rows lie."""
    distinct, counts = np.unique(times, return_counts=True)
    later = counts[::-1].cumsum()[::-1] / len(times)
    if not len(allowed := np.flatnonzero(distinct < before)[1:]):
        raise InputError(
            f"The rows have only {len(distinct)} distinct times, too few to split by time. "
            "Set the split's `valid` to 0, or set `time: false`."
        )
    return float(distinct[allowed[np.abs(later[allowed] - share).argmin()]])


def _held_out(graph: Graph, cut: Cut, rng: np.random.Generator) -> HeldOut:
    seen = cut.past.degrees > 0
    negatives = sample_non_edges(graph, min(len(cut.new), MOST_PAIRED), rng, among=seen)
    return HeldOut(cut.past, cut.new, negatives, seen, repeats=cut.repeats)
