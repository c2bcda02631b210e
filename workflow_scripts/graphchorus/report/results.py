"""What one experiment found on one dataset: scores, intervals, paired tests, weights and costs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import isnan
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from graphchorus.evaluation.lists import Backtest
from graphchorus.evaluation.names import bounds, is_error
from graphchorus.evaluation.noise import Noise
from graphchorus.evaluation.paired import LEVEL, Contrasts, contrasts
from graphchorus.methods.base import PAIR_FEATURES
from graphchorus.report.comparison import Comparison

FEW_TEST_CASES, ENOUGH_SEEDS = 30, 3


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


class Lead(NamedTuple):
    """One method's test score less another's."""

    difference: float
    low: float
    high: float
    p: float
    p_holm: float
    outcome: Literal["better", "tie", "worse", "untested"]


class Usage(NamedTuple):
    """Of all the jobs behind a method's scores on one split."""

    cpu_seconds: float
    wall_seconds: float
    peak_mb: float


class Predictor(NamedTuple):
    """The method that made an experiment's predictions."""

    name: str
    """A tuned method's ends with its trial, as in `katz as katz(beta=0.1)`."""
    reason: str
    backtest: Backtest | None = None
    outlook: str = ""
    """What to expect of its list, in a sentence."""
    forecasts: bool = False


@dataclass(frozen=True)
class Results:
    comparison: Comparison
    splits: Mapping[int, Mapping[str, Any]]
    """What each seed's evaluation saved."""
    usage: Mapping[str, Mapping[int, Usage]]
    """By method and seed, where every job recorded its own."""
    predictor: Predictor | None = None

    @property
    def metric(self) -> str:
        return self.comparison.metrics[0]

    @cached_property
    def tested(self) -> int:
        return min(int(split["tested"]) for split in self.splits.values())

    @property
    def cut_off(self) -> float:
        """The share of randomly hidden test links between parts that nothing visible connects."""
        return float(np.mean([split.get("cut_off", 0) for split in self.splits.values()]))

    @property
    def unit(self) -> str:
        return str(next(iter(self.splits.values()))["unit"])

    @cached_property
    def validated(self) -> bool:
        return bool(self.values("valid").notna().any(axis=None))

    def values(self, part: str, metric: str | None = None) -> pd.DataFrame:
        """Seeds × measured methods."""
        methods, metric = list(self.comparison.measured), metric or self.metric
        rows = [
            [self._values.get((seed, method, part, metric), np.nan) for method in methods]
            for seed in self.splits
        ]
        return pd.DataFrame(rows, list(self.splits), methods)

    @property
    def choosing(self) -> pd.DataFrame:
        """The validation scores that methods are picked by."""
        return self.values("valid").loc[list(self.comparison.choosing_seeds or self.splits)]

    @cached_property
    def ranking(self) -> list[str]:
        """The measured methods, best first on validation data; as listed if there was none."""
        methods = list(self.comparison.measured)
        if not self.validated:
            return methods
        means = self.choosing.mean().fillna(0).round(12)
        return sorted(methods, key=lambda method: -means[method])

    @cached_property
    def winner(self) -> str:
        """The method that predicts; if none does, the pick among those listed, controls aside."""
        listed, controls = self.comparison.methods, self.comparison.controls
        if self.predictor:
            name = self.predictor.name
            return max((m for m in listed if f"{name} as ".startswith(f"{m} as ")), key=len)
        return self.pick([method for method in listed if method not in controls] or [*listed])

    def pick(self, methods: list[str]) -> str:
        """The best on validation data; without any, on test data, which the tests allow for."""
        if self.validated:
            return min(methods, key=self.ranking.index)
        return max(methods, key=lambda method: np.nan_to_num(self.score(method).mean))

    def score(self, method: str, metric: str | None = None) -> Interval:
        mean, margin, _, _ = self._contrast(method, method, metric)
        low, high = np.clip([mean - margin, mean + margin], *bounds(metric or self.metric)).tolist()
        return Interval(mean, low, high)

    def lead(self, method: str, other: str, metric: str | None = None) -> Lead:
        mean, margin, p, p_holm = self._contrast(method, other, metric)
        least, most = bounds(metric := metric or self.metric)
        low, high = np.clip([mean - margin, mean + margin], least - most, most - least).tolist()
        if isnan(p_holm):
            return Lead(mean, low, high, p, p_holm, "untested")
        side: Literal["better", "worse"] = "better" if (mean > 0) != is_error(metric) else "worse"
        return Lead(mean, low, high, p, p_holm, side if p_holm < LEVEL else "tie")

    def guessing(self, metric: str) -> float | None:
        """What a guess by the classes' sizes scores on the test data, where that was worked out."""
        found = [split.get("guessing", {}).get(metric) for split in self.splits.values()]
        return None if None in found else float(np.mean(found))

    def unbeaten(self, metric: str) -> list[str]:
        """The winner, and those that tie with it or beat it."""
        return [self.winner, *self._against_winner(metric, "tie", "better")]

    def untested(self, metric: str) -> list[str]:
        return self._against_winner(metric, "untested")

    def unsettled(self) -> list[str]:
        """Those that the seeds may be too few to tell from the winner, since a fit is random."""
        if len(self.splits) >= ENOUGH_SEEDS:
            return []
        if len(self.splits) == 1:
            return self.untested(self.metric)
        others = self._against_winner(self.metric, "tie", "untested")
        return [m for m in others if {m, self.winner} & {*self.comparison.seeded}]

    def compared_ensembles(self) -> list[str]:
        """Every chorus or, without one, the best of the ensembles whose members were measured."""
        plan = self.comparison
        able = [
            name
            for name, members in plan.members.items()
            if name not in plan.tuned and plan.measured.keys() >= set(members)
        ]
        return [name for name in able if name in plan.choruses] or (able and [self.pick(able)])

    def pairs(self) -> list[tuple[str, str]]:
        """Every pair of methods, the winner's first."""
        others = [method for method in self.ranking if method != self.winner]
        return list(combinations([self.winner, *others], 2))

    def cost(self, method: str) -> Usage | None:
        """The mean times of a seed, and the highest peak."""
        if not (seeds := self.usage.get(method)):
            return None
        cpu, wall, peak = np.array(list(seeds.values())).T
        return Usage(cpu.mean(), wall.mean(), peak.max())

    def chosen(self, choice: str, ensemble: str) -> list[Any]:
        """Its `smoothing` or its `threshold`, on each seed where it chose one."""
        return [s[choice][ensemble] for s in self.splits.values() if ensemble in s.get(choice, ())]

    def weights(self, ensemble: str) -> pd.DataFrame:
        """Seeds × members; empty if it has no weights."""
        found = {s: split["weights"].get(ensemble) for s, split in self.splits.items()}
        rows = {seed: weights for seed, weights in found.items() if weights is not None}
        members = [*self.comparison.members[ensemble]]
        members += [PAIR_FEATURES] * any(len(own) > len(members) for own in rows.values())
        table = pd.DataFrame(list(rows.values()), list(rows), members, dtype=float)
        # Two members that are configured alike go by one name.
        return table.T.groupby(level=0, sort=False).sum().T

    def details(self, name: str) -> list[Any]:
        """One of the `evaluation.details`, from each seed that has it."""
        return [each["details"][name] for each in self.splits.values() if name in each["details"]]

    def by_relation(self) -> pd.DataFrame:
        """Each method's test MRR on each relation's triples of all seeds; empty without any."""
        scores = ["filtered_mrr", "of_targets", "of_sources"]
        rows = [(m, *row) for seed in self.details("by_relation") for m in seed for row in seed[m]]
        table = pd.DataFrame(rows, columns=["method", "relation", "triples", *scores])
        table[scores] = table[scores].mul(table["triples"], axis=0)
        table = table.groupby(["method", "relation"], sort=False, as_index=False).sum()
        table[scores] = table[scores].div(table["triples"], axis=0)
        return table.sort_values("triples", ascending=False, kind="stable")

    def notes(self) -> list[str]:
        of_splits = (note for split in self.splits.values() for note in split["notes"])
        small = ["The test set is too small to tell close methods apart."]
        errors = [metric for metric in self.comparison.metrics if is_error(metric)]
        return [
            *(
                f"The base rate, which guessing gets, is {100 * rate:.1f} {metric}."
                for metric in self.comparison.metrics
                if (rate := self.guessing(metric)) is not None
            ),
            *[f"In the labels' own unit, and better when lower: {', '.join(errors)}."]
            * any(errors),
            *self.comparison.caveats,
            *dict.fromkeys(of_splits),
            *small * (self.tested < FEW_TEST_CASES),
            *(f"Left out: {method} {why}." for method, why in self.comparison.left_out.items()),
        ]

    def _against_winner(self, metric: str, *outcomes: str) -> list[str]:
        others = (method for method in self.ranking if method != self.winner)
        return [m for m in others if self.lead(m, self.winner, metric).outcome in outcomes]

    def _contrast(self, method: str, other: str, metric: str | None) -> list[float]:
        place = tuple(map(list(self.comparison.measured).index, (method, other)))
        found = self._contrasts[metric or self.metric]
        return [float(table[place]) for table in (found.mean, found.margin, found.p, found.p_holm)]

    @cached_property
    def _contrasts(self) -> dict[str, Contrasts]:
        found = {}
        random_fits = [method in self.comparison.seeded for method in self.comparison.measured]
        exact_chance = [kind == "random" for kind in self.comparison.measured.values()]
        for metric in self.comparison.metrics:
            scores = self.values("test", metric)
            # Where no seed defines the metric, all that follows from it is undefined too.
            scores = scores if scores.dropna().empty else scores.dropna()
            saved = (self.splits[seed]["noise"][metric] for seed in scores.index)
            noises = [Noise(np.array(v), freedom, np.array(items)) for v, freedom, items in saved]
            found[metric] = contrasts(scores.to_numpy(), noises, random_fits, exact_chance)
        return found

    @cached_property
    def _values(self) -> dict[tuple[int, str, str, str], float]:
        return {
            (seed, method, part, metric): value
            for seed, split in self.splits.items()
            for method, part, metric, value in split["rows"]
        }
