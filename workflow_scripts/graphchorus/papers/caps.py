"""Our limits that bound in a run, and the uncapped run in which a claim must also fail."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd
from pydantic import Field

from graphchorus.common.settings import Settings
from graphchorus.steps.fitting import FitMethod
from graphchorus.workflow.plan import Plan

PLACE = ["dataset", "experiment", "method"]
COLUMNS = [*PLACE, "cap", "limit"]
SUFFIX = "_uncapped"
"""Ends the name of a variant that stands for another in an uncapped experiment."""


class Caps(Settings):
    """A paper's settings for judging capped runs."""

    says: dict[str, str] = Field(default_factory=dict)
    """Each cap in words, with `{}` for its limit."""
    uncapped: dict[str, str] = Field(default_factory=dict)
    """Each uncapped experiment, and the one that it repeats."""
    smallest: tuple[str, ...] = ()
    """The datasets that each of those must have."""

    def repeated(self, scores: pd.DataFrame, bound: pd.DataFrame) -> pd.DataFrame:
        """The uncapped experiments' scores, under the names that the claims use.

        There are none until each has the smallest graphs without a cap that bound.
        """
        capped = {*bound[["experiment", "dataset"]].itertuples(index=False, name=None)}
        pieces = pd.MultiIndex.from_frame(scores[["experiment", "dataset"]])
        own = scores["experiment"].isin([*self.uncapped]) & ~pieces.isin(capped)
        if {(e, d) for e in self.uncapped for d in self.smallest} - {*pieces[own]}:
            return scores[:0]
        return scores[own].assign(
            experiment=scores["experiment"][own].map(self.uncapped),
            method=scores["method"][own].str.removesuffix(SUFFIX),
        )

    def in_words(self, bound: pd.DataFrame) -> list[str]:
        """Such as "subgraphs of at most 80 to 100 nodes on pb, yeast"."""
        phrases = []
        for cap, rows in bound.groupby("cap", sort=False):
            ends = dict.fromkeys(f"{n:,}" for n in (rows["limit"].min(), rows["limit"].max()))
            words = self.says.get(str(cap), f"`{cap}` of {{}}").format(" to ".join(ends))
            phrases.append(f"{words} on {', '.join(rows['dataset'].unique())}")
        return phrases


def bound_in(plan: Plan) -> pd.DataFrame:
    """The `caps` that any fit behind a method's scores noted, in a study that has been run."""
    return pd.DataFrame([*dict.fromkeys(_noted(plan))], columns=COLUMNS)


def touching(bound: pd.DataFrame, places: Sequence[tuple[str, str, str]]) -> pd.DataFrame:
    """The rows of these datasets, experiments and methods."""
    return bound[pd.MultiIndex.from_frame(bound[PLACE]).isin(places)]


def _noted(plan: Plan) -> Iterator[tuple[Any, ...]]:
    for experiment in plan.experiments:
        for dataset in experiment.datasets:
            for seed in experiment.seeds_on(dataset):
                for method, steps in experiment.steps_of(dataset, seed).items():
                    for step in (step for step in steps if isinstance(step, FitMethod)):
                        for cap in plan.runner.value(step.notes).get("caps", {}).items():
                            yield dataset.name, experiment.name, method, *cap
