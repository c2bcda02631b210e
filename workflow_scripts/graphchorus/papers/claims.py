"""A paper's claims as data, and the rule that judges them against a run's scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
from pydantic import Field
from scipy import stats

from graphchorus.common.settings import Settings
from graphchorus.papers.caps import Caps, touching

Verdict: TypeAlias = Literal["holds", "holds in part", "does not hold", "not settled", "not run"]

RULE = """\
- A claim is a set of **checks**, one for each of its datasets, splits and metrics. A check compares
  a mean over the seeds with a bar. Scores are on test data, in points (× 100).
- A lead is paired by seed, and is taken over the rival with the best mean. A ratio is taken over
  the rivals' average. A spread is the mean distance from one's own mean, less the rival's.
- Where a paper reports a gain, the bar is half of it, and where it reports a score, one point less.
  A faithful repeat would miss the exact figure every other time.
- A claim **holds** if every check meets its bar, **does not hold** if none does, and otherwise
  **holds in part**. It is checked only on the datasets that were run.
- Some of our methods have **caps** that their paper lacks, such as the size of a subgraph. Each cap
  that bound in a run stands beside the claims whose checks it touches. If the method or the rival
  that beat it was capped, the claim does not hold only if it also misses every check in an uncapped
  run that has the three smallest graphs. Until then it is **not settled**.
- A check is **clear** if its 95% t-interval over the seeds excludes the bar. If none is, the
  verdict is marked **within noise**: these seeds cannot tell. Intervals are not corrected for their
  number, and on a public split they leave out the choice of test nodes."""


class Check(Settings):
    """What to measure on each dataset of some experiments. `*` in a name stands for any text."""

    experiments: tuple[str, ...]
    datasets: tuple[str, ...] = ("*",)
    metrics: tuple[str, ...]
    method: str
    rivals: tuple[str, ...] = ()
    """Without any, the method's own score is measured."""
    measure: Literal["lead", "ratio", "spread"] = "lead"
    above: float = 0
    below: float | None = None
    """If given, it is the bar in place of `above`."""


class Claim(Settings):
    says: str
    checks: tuple[Check, ...]
    reasons: dict[Verdict, str] = Field(default_factory=dict)
    """A likely reason is shown only beside the verdict that it was written for."""

    def reason(self, outcome: Verdict) -> str | None:
        return self.reasons.get("does not hold" if outcome == "not settled" else outcome)


@dataclass(frozen=True)
class CheckResult:
    """One check on one dataset, in one experiment, by one metric."""

    check: Check
    experiment: str
    dataset: str
    metric: str
    rivals: Sequence[str]
    values: "pd.Series[float]"
    """One for each seed."""
    compared: Sequence[str]
    """The method and all its rivals, of which `rivals` may be just the best."""

    @property
    def bar(self) -> float:
        return self.check.above if self.check.below is None else self.check.below

    @property
    def mean(self) -> float:
        # Equal counts of right answers must tie, in whatever order their shares were summed.
        return round(float(self.values.mean()), 9)

    @property
    def margin(self) -> float:
        """Half the width of the mean's 95% interval, which one seed leaves unbounded."""
        if (seeds := len(self.values)) < 2:
            return np.inf
        return float(stats.t.ppf(0.975, seeds - 1) * stats.sem(self.values))

    @property
    def met(self) -> bool:
        return self.mean > self.bar if self.check.below is None else self.mean < self.bar

    @property
    def clear(self) -> bool:
        return abs(self.mean - self.bar) > self.margin

    def figure(self, value: float) -> str:
        """A value of its kind as text. A difference keeps its sign."""
        signed = self.rivals and self.check.measure != "ratio"
        digits = 3 if 0 < abs(value) < 0.005 else 2
        return f"{value:{'+' if signed else ''}z.{digits}f}".replace("-", "−")


@dataclass(frozen=True)
class Judgement:
    claim: Claim
    found: Sequence[CheckResult]
    caps: Sequence[str]
    """In words, those that bound in any of these checks."""
    uncapped: Sequence[CheckResult]
    """If there are any, the same checks in the uncapped run."""
    rests_on_caps: bool = False
    """Whether one bound in a score that decided a check. A capped rival that lost decides none."""

    @property
    def verdict(self) -> Verdict:
        outcome = verdict(self.found)
        unconfirmed = self.rests_on_caps and verdict(self.uncapped) != outcome
        return "not settled" if outcome == "does not hold" and unconfirmed else outcome


def judge(claim: Claim, scores: pd.DataFrame, bound: pd.DataFrame, caps: Caps) -> Judgement:
    """`bound` has the rows of a caps.csv."""
    found = study(claim, scores[~scores["experiment"].isin([*caps.uncapped])])
    places = [(f.dataset, f.experiment, method) for f in found for method in f.compared]
    deciding = [(f.dataset, f.experiment, m) for f in found for m in (f.check.method, *f.rivals)]
    words = caps.in_words(touching(bound, places))
    uncapped = study(claim, caps.repeated(scores, bound)) if words else []
    return Judgement(claim, found, words, uncapped, not touching(bound, deciding).empty)


def study(claim: Claim, scores: pd.DataFrame) -> list[CheckResult]:
    """Each of the claim's checks that `scores`, with the columns of a metrics.csv, can answer."""
    return [result for check in claim.checks for result in _study(check, scores)]


def verdict(found: Sequence[CheckResult]) -> Verdict:
    met = [result.met for result in found]
    if not met:
        return "not run"
    return "holds" if all(met) else "holds in part" if any(met) else "does not hold"


def matching(names: Sequence[str], patterns: Sequence[str]) -> list[str]:
    return [name for name in names if any(fnmatchcase(name, pattern) for pattern in patterns)]


def _study(check: Check, scores: pd.DataFrame) -> Iterator[CheckResult]:
    wanted = scores[
        scores["experiment"].isin(matching([*scores["experiment"].unique()], check.experiments))
        & scores["dataset"].isin(matching([*scores["dataset"].unique()], check.datasets))
        & scores["metric"].isin(check.metrics)
        & (scores["part"] == "test")
    ]
    for place, rows in wanted.groupby(["experiment", "dataset", "metric"], sort=False):
        table = 100 * rows.pivot(index="seed", columns="method", values="value")
        if check.method not in table:
            continue
        values = table.pop(check.method)
        rivals = matching([*table.columns], check.rivals)
        compared = [check.method, *rivals]
        if check.measure == "ratio":
            values = values / table[rivals].mean(axis=1)
        elif check.rivals:
            rivals = [str(table[rivals].mean().idxmax())]
            best = table[rivals[0]]
            if check.measure == "spread":
                values, best = ((each - each.mean()).abs() for each in (values, best))
            values = values - best
        experiment, dataset, metric = map(str, place)
        yield CheckResult(check, experiment, dataset, metric, rivals, values, compared)
