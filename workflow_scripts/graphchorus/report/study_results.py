"""All that a study found, for the summary and the page to tell alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import pandas as pd

from graphchorus.io.reading.receipt import describe, renamed
from graphchorus.report.answers import Answer
from graphchorus.report.results import Results
from graphchorus.report.wording import count, listing

PARTIAL = "Some jobs failed. The notes below say what is missing, and why."
READING_GUIDE = (
    "Scores are percentages on test data: the mean over the seeds ± their standard deviation. "
    "Methods stand in the order of their validation score. The winner is the method that makes "
    "the predictions or, where none does, the first listed one in that order.",
    "The 95% intervals allow for the luck of the test items and of the seeds. They speak of this "
    "graph and, with one seed, of these very fits, so a random fit is then tested against `random` "
    "alone. Its other pairs are untested.",
    "One method beats another if a paired test on the same items says so, even if their intervals "
    "overlap. The tests are corrected to a 5% chance of any false claim about a metric.",
    "A tie means that the data cannot tell two methods apart, not that they are equal.",
    "A control is a simple yardstick. A method that does not beat it has shown nothing more. "
    "A member is measured only because its ensemble is listed.",
    "CPU time and memory are those of one seed's jobs, members included. They vary "
    "from run to run.",
)
PREDICTION_GUIDE = (
    "`hit_chance` is how often a link at that very rank was a hidden one, when a random tenth of "
    "the known links was hidden (on a typed graph, a link of that score); "
    "in a forecast, how often it came true after the latest cuts. "
    "The chorus's triples go by their score instead of their rank. "
    "`backtest_precision` is the same for the whole list down to it. Outside a forecast, "
    "both understate where many links are truly missing, since those count as misses, and "
    "overstate where few are, or where the missing ones are unlike the known.",
    "`confidence` is calibrated on the known labels, so it holds for nodes that are like those.",
)


@dataclass(frozen=True)
class DatasetResults:
    planned: Mapping[str, Any]
    """Its name, title, statistics, files and credit."""
    about: Mapping[str, Any]
    """What its import saved beside the arrays."""
    results: Sequence[Results]
    predictions: Sequence[str]

    @property
    def name(self) -> str:
        return str(self.planned["name"])

    @property
    def title(self) -> str:
        return str(self.planned["title"])

    def receipt(self) -> list[str]:
        stats, read = self.planned["stats"], renamed(self.about["receipt"], self.planned["files"])
        kinds = [kind for kind in ("directed", "weighted", "bipartite") if stats[kind]]
        sizes = [
            f"{stats[name]:,} {name}"
            for name in ("nodes", "edges", "features", "classes")
            if stats[name]
        ]
        return describe(read) or [self.planned["about"], f"{', '.join([*sizes, *kinds])}."]


@dataclass(frozen=True)
class StudyResults:
    name: str
    partial: bool
    results: Sequence[Results]
    datasets: Sequence[DatasetResults]
    skipped: Sequence[str]
    answers: Sequence[Answer] = ()

    def overviews(self) -> Iterator[tuple[str, pd.DataFrame]]:
        """For each experiment with several datasets, a title and methods × datasets test scores.

        A method that missed a dataset has no mean, since that would not compare with the others'.
        """
        for experiment in dict.fromkeys(each.comparison.experiment for each in self.results):
            if len(own := self.of_experiment(experiment)) > 1:
                tests = {r.comparison.title: r.values("test")[[*r.comparison.methods]] for r in own}
                table = pd.DataFrame({title: scores.mean() for title, scores in tests.items()})
                table.insert(0, "(mean)", table.mean(axis=1, skipna=False))
                title = f"{own[0].comparison.heading}: test {own[0].metric} on each dataset"
                yield title, table.sort_values("(mean)", ascending=False, kind="stable")

    def of_experiment(self, experiment: str) -> list[Results]:
        return [each for each in self.results if each.comparison.experiment == experiment]

    def guide(self) -> list[str]:
        predicts = any(dataset.predictions for dataset in self.datasets)
        return [*READING_GUIDE, *PREDICTION_GUIDE * predicts]


def protocol(results: Results) -> str:
    tested = count(results.tested, f"test {results.unit}")
    return f"{results.comparison.protocol}; {tested}; {count(len(results.splits), 'seed')}."


def choices(results: Results) -> Iterator[str]:
    """How each chorus weighed its members, and what tuning chose."""
    for ensemble in results.comparison.members:
        if (weights := results.weights(ensemble)).empty:
            continue
        if ensemble in results.comparison.tuned:
            chosen = weights.idxmax(axis=1).value_counts()
            picks = [f"{name} ({count(n, 'seed')})" for name, n in chosen.items()]
            yield f"For {ensemble}, tuning chose {listing(picks)}."
        else:
            means = weights.mean().sort_values(ascending=False, kind="stable")
            used = means[means.abs() >= 0.005]
            shares = ", ".join(f"{name} {weight:.0%}" for name, weight in used.items())
            unused = [*means.index.drop(used.index)]
            rest = f"; none for {listing(unused)}" if unused else ""
            yield f"The weights of {ensemble}: {shares}{rest}."
            yield from _refinements(results, ensemble)


def _refinements(results: Results, chorus: str) -> Iterator[str]:
    if smoothings := results.chosen("smoothing", chorus):
        graph, features = (
            sum(each.get(along, 0) > 0 for each in smoothings) for along in ("graph", "features")
        )
        yield (
            f"{chorus} smoothed along the graph on {graph} of {count(len(smoothings), 'seed')}, "
            f"and along the feature graph on {features}."
        )
    if thresholds := results.chosen("threshold", chorus):
        yield f"{chorus} predicts a label above a probability of about {fmean(thresholds):.0%}."
