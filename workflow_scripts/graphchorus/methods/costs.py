"""What a job is expected to take, and what it therefore asks a scheduler for."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from graphchorus.data.facts import Facts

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
    def for_size(cls, facts: Facts) -> Cost:
        """Work that is linear in the graph."""
        size = facts.nodes + facts.edges
        return cls(400 + size / 500 + facts.nodes * facts.features / 100_000, 1 + size / 100_000)

    @classmethod
    def for_pairs(cls, facts: Facts, pairs: int) -> Cost:
        """Scoring pairs by a little arithmetic on each."""
        linear = cls.for_size(facts)
        return cls(linear.mem_mb + pairs / 20_000, linear.seconds + pairs / 1e6)

    def too_slow(self, why: str) -> str | None:
        """The obstacle, if this is over the limit. `why` says what grows, as in "its time …"."""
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
