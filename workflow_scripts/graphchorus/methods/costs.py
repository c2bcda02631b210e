"""What a job is expected to take, and what it therefore asks a scheduler for."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple

from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats

MOST_HOURS = 12
"""The limit on a job whose time grows faster than the graph."""


class Cost(NamedTuple):
    mem_mb: float
    """The expected peak memory, the interpreter and its libraries included."""
    seconds: float
    """The expected CPU time."""
    threads: int = 1
    """How many it can keep busy. Its result does not depend on how many it gets."""

    @classmethod
    def for_size(cls, stats: GraphStats) -> Cost:
        """Loading the graph and a few passes over it, with libraries no heavier than pandas.

        Short steps share a job, so each bears only a part of its start.
        """
        size = stats.nodes + stats.edges
        return cls(250 + size / 2000 + stats.feature_entries / 40_000, 0.1 + size / 10**6)

    @classmethod
    def for_passes(cls, stats: GraphStats) -> Cost:
        """The same without copies of it, which on a large graph are most of that cost."""
        if not is_large(stats):
            return cls.for_size(stats)
        size = stats.nodes + stats.edges * (1 + stats.timed)
        return cls(400 + size / 25_000 + stats.feature_entries / 100_000, 0.3 + size / 2e7)

    @classmethod
    def for_pairs(cls, stats: GraphStats, pairs: int) -> Cost:
        """Scoring pairs by a little arithmetic on each."""
        return cls.for_passes(stats).plus(pairs / 12_000, pairs / 2e6)

    @classmethod
    def for_torch(cls, stats: GraphStats) -> Cost:
        return cls.for_size(stats).plus(mem_mb=50, seconds=0.3)

    def on_threads(self, most: int) -> Cost:
        """Short steps finish sooner side by side, since a part of each runs on one thread."""
        return self._replace(threads=most if self.seconds > 10 else 1)

    def plus(self, mem_mb: float = 0, seconds: float = 0) -> Cost:
        return self._replace(mem_mb=self.mem_mb + mem_mb, seconds=self.seconds + seconds)

    def too_slow(self, why: str) -> str | None:
        """The obstacle, if this is over the limit. `why` says what makes it slow."""
        if (hours := self.seconds / 3600) <= MOST_HOURS:
            return None
        return f"would take about {hours:,.0f} hours, over the limit of {MOST_HOURS}: {why}"

    @property
    def requested_mb(self) -> int:
        return ceil(300 + 1.5 * self.mem_mb)

    @property
    def requested_minutes(self) -> int:
        """Room for a slower CPU, a cold file system and compiling kernels."""
        return ceil(10 + 4 * self.seconds / 60)


LIGHT = Cost(mem_mb=400, seconds=1)


def table_mb(rows: float, columns: int, itemsize: int = 4) -> float:
    return rows * columns * itemsize / 2**20


def usual_epochs(epochs: int, patience: int) -> int:
    """About how many run before training stops early."""
    return min(epochs, 6 + 3 * patience)
