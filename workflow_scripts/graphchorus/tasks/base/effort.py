"""How many seeds an effort gives, and what it allows a default method to take."""

from typing import NamedTuple

from graphchorus.common.units import duration, gigabytes
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.costs import Cost
from graphchorus.methods.registry import MethodSpec
from graphchorus.tasks.base.config import Effort


class Level(NamedTuple):
    seeds: int
    allowance: Cost
    """The most that one fit of a default method is expected to take, its members included."""


LEVELS: dict[Effort, Level] = {
    "quick": Level(1, Cost(mem_mb=4000, seconds=60)),
    "standard": Level(3, Cost(mem_mb=8000, seconds=1200)),
    "thorough": Level(10, Cost(mem_mb=32_000, seconds=4 * 3600)),
}


class Budget(NamedTuple):
    """What a study's `minutes` leave of its effort."""

    seeds: int = LEVELS["thorough"].seeds
    seconds: float = float("inf")
    """The most that one fit of a default method is expected to take."""


UNLIMITED = Budget()


def cost_of_a_fit(spec: MethodSpec, stats: GraphStats) -> Cost:
    costs = [part.method.cost(stats) for part in {p.identity: p for p in spec.walk()}.values()]
    return Cost(max(cost.mem_mb for cost in costs), sum(cost.seconds for cost in costs))


def excess(cost: Cost, effort: Effort) -> str | None:
    """How a fit exceeds the allowance: the rest of a sentence that starts with its method."""
    allowed = LEVELS[effort].allowance
    if cost.seconds > allowed.seconds:
        need, limit = duration(cost.seconds), duration(allowed.seconds)
    elif cost.mem_mb > allowed.mem_mb:
        need, limit = gigabytes(cost.mem_mb), gigabytes(allowed.mem_mb)
    else:
        return None
    return f"would take about {need} a fit, and `effort: {effort}` allows {limit}"


class DefaultMethods(NamedTuple):
    """A task's methods where an experiment lists none. Each effort adds to the one below."""

    quick: tuple[str, ...]
    standard: tuple[str, ...] = ()
    thorough: tuple[str, ...] = ()
    essential: tuple[str, ...] = ()
    """These run at any size, so that no experiment is left with controls alone."""

    def at(self, effort: Effort) -> list[str]:
        levels = (self.quick, self.standard, self.thorough)[: list(LEVELS).index(effort) + 1]
        return [method for level in levels for method in level]
