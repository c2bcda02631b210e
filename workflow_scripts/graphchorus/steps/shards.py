"""Scattering one long step over several ordinary jobs, whose results it then only gathers."""

from dataclasses import fields, replace
from math import ceil
from typing import Literal, TypeAlias, TypeVar

from graphchorus.methods.base import Divisible, Shard
from graphchorus.steps.fitting import FitMethod, ScorePairs
from graphchorus.steps.step import Inputs, Outputs

Shards: TypeAlias = int | Literal["auto"]
Whole = TypeVar("Whole", FitMethod, ScorePairs)

SHARD_SECONDS, MOST_SHARDS = 60, 64
GATHERING = 0.1
"""Its share of a step's expected time."""


class FitShard(FitMethod):
    shard: tuple[int, int]

    def run(self, inputs: Inputs) -> Outputs:
        return {self.result: self.call(inputs).fit_shard(Shard(*self.shard)), self.notes: {}}


class ScoreShard(ScorePairs):
    shard: tuple[int, int]

    def run(self, inputs: Inputs) -> Outputs:
        return self.scored(inputs, Shard(*self.shard))


def scattered(step: Whole, shards: Shards) -> Whole:
    """The step with so many shards, if its method allows them. The expected total stays."""
    method, cost = step.method, step.cost
    count = ceil(cost.seconds / SHARD_SECONDS) if shards == "auto" else shards
    if isinstance(step, ScorePairs):
        count = min(count, MOST_SHARDS) * step.method.scores_in_shards
    else:
        count = min(count, MOST_SHARDS, method.most_shards) if isinstance(method, Divisible) else 1
    if count < 2:
        return step
    own = {each.name: getattr(step, each.name) for each in fields(step)}
    own["cost"], parts = cost._replace(seconds=cost.seconds * (1 - GATHERING) / count), []
    for k in range(count):
        own |= {"subject": f"{step.subject}, shard {k + 1} of {count}", "shard": (k, count)}
        parts.append(
            ScoreShard(**own).scores if isinstance(step, ScorePairs) else FitShard(**own).result
        )
    return replace(
        step, shards=parts, cost=cost._replace(seconds=cost.seconds * GATHERING, threads=1)
    )


def is_shard(step: object) -> bool:
    return isinstance(step, FitShard | ScoreShard)
