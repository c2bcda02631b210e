"""Holding out the latest links."""

from dataclasses import replace
from typing import Literal

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step
from graphchorus.tasks.links.splits import HeldOut, Shares


class LatestLinks(Shares):
    """Hold out the latest rows, cut before they merge, so that weights use earlier rows only.

    Rows of equal time stay together. A held-out link is a pair first seen after the cut. One with
    an end that was not yet seen cannot be predicted from the graph, and is only counted.
    """

    kind: Literal["time"] = "time"

    def split(self, graph: Graph, rng: np.random.Generator) -> dict[str, HeldOut]:
        assert graph.rows is not None
        assert graph.rows.times is not None
        times = graph.rows.times
        test = _cut(times, np.inf, self.test)
        valid = _cut(times, test, self.test + self.valid) if self.valid else test
        held_out = _held_out(graph, "test", test, np.inf, rng)
        if abs((cut := np.mean(times >= test)) - self.test) > self.test / 4:
            note = f"Equal times stay together, so the test part is the last {cut:.1%} of the rows."
            held_out = replace(held_out, notes=(*held_out.notes, note))
        return {"valid": _held_out(graph, "valid", valid, test, rng), "test": held_out}

    def description(self) -> str:
        return f"split by time, {self.shares()}"


class TrySplitByTime(Step):
    """Whether the default shares leave something to predict. In a citation graph they do not."""

    possible = Output[bool]("possible.json")

    graph: Artifact[Graph]

    def run(self, inputs: Inputs) -> Outputs:
        graph = inputs.load(self.graph)
        try:
            LatestLinks().split(graph, np.random.default_rng(0))
        except InputError:
            return {self.possible: False}
        return {self.possible: True}


def _cut(times: Floats, before: float, share: float) -> float:
    """The time, after the first and under `before`, from which nearest to `share` of rows lie."""
    distinct, counts = np.unique(times, return_counts=True)
    later = counts[::-1].cumsum()[::-1] / len(times)
    if not len(allowed := np.flatnonzero(distinct < before)[1:]):
        raise InputError(
            f"The rows have only {len(distinct)} distinct times, too few to split by time. "
            "Set the split's `valid` to 0, or its `kind` to random."
        )
    return float(distinct[allowed[np.abs(later[allowed] - share).argmin()]])


def _held_out(
    graph: Graph, part: str, start: float, end: float, rng: np.random.Generator
) -> HeldOut:
    visible, after = graph.before(start), graph.before(end)
    new = after.edges[~visible.has_edges(after.edges)]
    seen = visible.degrees > 0
    positives = new[seen[new].all(axis=1)]
    negatives = sample_non_edges(graph, len(positives), rng, among=seen)
    if start < end and not len(negatives):
        raise InputError(
            f"The split by time leaves nothing to predict in its {part} part: no new pair of "
            f"nodes seen before, or no pair that stays unlinked. Raise the split's `{part}`, or "
            "set its `kind` to random."
        )
    unseen = len(new) - len(positives)
    note = f"Links left out of the {part} part because an end was not seen before: {unseen:,}."
    return HeldOut(visible, positives, negatives, seen, (note,) if unseen else ())
