"""The size of `features.model_input`, as far as planning can tell it."""

from typing import NamedTuple, Self

from graphchorus.graph.features import MANY_COLUMNS, NARROW
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.costs import Cost


class InputSize(NamedTuple):
    columns: int
    entries: int

    @classmethod
    def of(cls, stats: GraphStats) -> Self:
        if stats.features >= NARROW:
            return cls(stats.features, stats.feature_entries)
        neighbours = stats.nodes + 2 * stats.edges
        return cls(stats.features + stats.nodes, stats.feature_entries + neighbours)

    def cost(self, stats: GraphStats, width: int) -> Cost:
        """Preparing it, and five copies of the first layer: weights, gradient, moments and best."""
        mem_mb = (40 * self.entries + 5 * 4 * self.columns * width) / 2**20
        return Cost.for_torch(stats).plus(mem_mb, self.entries / 5e6)

    def step_seconds(self, width: int, entries: float) -> float:
        """Adam's step on the first layer, after a batch with so many entries."""
        if self.columns > MANY_COLUMNS:
            return min(entries, self.columns) * width * 1e-8 + self.columns * 3e-9
        return self.columns * width * 3e-9
