"""The figures that a study's results call for, each with its title and its caption."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graphchorus.evaluation.details import FALSE_RATES, RANKS, RECALLS
from graphchorus.evaluation.names import is_error
from graphchorus.report.figures import style
from graphchorus.report.figures.lines import lines_figure, training_figure
from graphchorus.report.figures.rankings import Scores, cost_figure, ranking_figure
from graphchorus.report.figures.style import Styles
from graphchorus.report.figures.sweeps import Sweep, sweep_figure
from graphchorus.report.figures.tables import heat_figure, weights_figure
from graphchorus.report.results import Results
from graphchorus.report.wording import listing

Points = Mapping[str, Mapping[str, str]]
FEATURED, MOST_TRAINED, MOST_CELLS, FEWEST_IN_BAND, MOST_BANDS = 5, 6, 12, 5, 7


class CaptionedFigure(NamedTuple):
    title: str
    caption: str
    figure: Figure


def study_styles(everything: Sequence[Results]) -> Styles:
    """One style for each method throughout, with the clearest for those that rank high."""
    groups = [[*each.ranking, *chain(*each.comparison.members.values())] for each in everything]
    controls = {control for each in everything for control in each.comparison.controls}
    return style.styles(groups, controls)


def scores(results: Results, metric: str, title: str) -> Scores:
    methods = results.ranking
    return Scores(
        title,
        results.values("test", metric)[methods],
        [results.score(method, metric)[1:] for method in methods],
        [results.comparison.label(method) for method in methods],
        results.unbeaten(metric),
        results.comparison.controls,
        results.untested(metric),
    )


def experiment_figure(everything: Sequence[Results], styles: Styles) -> Figure:
    """A row of panels for each dataset, and a column for each metric that is in percent."""
    metrics = [metric for metric in everything[0].comparison.metrics if not is_error(metric)]
    rows = [[scores(r, m, f"{r.comparison.title}: {m} (%)") for m in metrics] for r in everything]
    heading = f"{everything[0].comparison.heading}: test scores with 95% intervals"
    return ranking_figure(rows, styles, heading)


def grid_figure(everything: Sequence[Results], points: Points) -> Figure:
    sweeps = [Sweep(r.comparison.subject, r.values("test"), r.choosing) for r in everything]
    return sweep_figure(sweeps, points, everything[0].metric)


def overview(results: Results, styles: Styles) -> Iterator[CaptionedFigure]:
    ranked = scores(results, results.metric, f"test {results.metric} (%)")
    ticks = ", and ticks are seeds" * (len(results.splits) > 1)
    order = "In order of validation score. " * results.validated
    shaded = f"Shaded: {results.winner}, and all that tie with it or beat it."
    hollow = " Hollow dots are untested against it." * bool(ranked.untested)
    yield CaptionedFigure(
        "Ranking",
        f"{order}Bars are 95% intervals{ticks}. {shaded}{hollow}",
        ranking_figure([[ranked]], styles),
    )
    costs = ((method, results.cost(method)) for method in results.ranking)
    seconds = {method: max(cost.cpu_seconds, 0.01) for method, cost in costs if cost}
    if len(seconds) > 1:
        yield CaptionedFigure(
            "Quality against time",
            "The line is the best score to be had for the time. An ensemble pays for its members.",
            cost_figure(ranked, seconds, featured(results), styles),
        )


def curves(results: Results, styles: Styles, classes: Sequence[str]) -> Iterator[CaptionedFigure]:
    classes = results.details("sought") or classes
    sought = f"the class {classes[-1]}" if classes else "held-out links among as many non-edges"
    kinds: dict[str, tuple[str, str, pd.Index, str]] = {
        "precision_by_rank": (
            "Precision by rank",
            "The share of held-out links among the best candidates, down to each rank.",
            pd.Index(RANKS, name="rank"),
            "precision",
        ),
        "roc": (
            "ROC curve",
            f"Finding {sought}. The dotted diagonal is chance.",
            pd.Index(100 * FALSE_RATES, name="false positive rate (%)"),
            "true positive rate",
        ),
        "precision_by_recall": (
            "Precision and recall",
            f"Finding {sought}." + " Among all pairs, precision is far lower." * (not classes),
            pd.Index(100 * RECALLS, name="recall (%)"),
            "precision",
        ),
    }
    for name, (title, caption, index, y) in kinds.items():
        if seeds := results.details(name):
            mean = mean_curves(seeds, index)
            figure = lines_figure(mean, featured(results), styles, y, diagonal=name == "roc")
            yield CaptionedFigure(title, caption, figure)


def by_degree(results: Results, styles: Styles) -> Iterator[CaptionedFigure]:
    if not (seeds := results.details("degree_sizes")):
        return
    sizes = np.sum(seeds, axis=0)
    bands = np.flatnonzero(sizes >= FEWEST_IN_BAND * len(seeds))[:MOST_BANDS]
    if len(bands) < 2:
        return
    # Band b starts at degree 2ᵇ⁻¹. Thin bands join the one below, or the first.
    starts = [0, *bands[1:]]
    lows = [2 ** int(band) // 2 for band in (np.flatnonzero(sizes)[0], *bands[1:])]
    names = [
        f"{low}+" if high is None else str(low) if high == low + 1 else f"{low}–{high - 1}"
        for low, high in zip_longest(lows, lows[1:])
    ]
    sums = _total(results.details("degree_sums"))
    means = np.add.reduceat(sums.to_numpy(), starts) / np.add.reduceat(sizes, starts)[:, None]
    axis = "degree" if results.unit == "node" else "degree of the less connected end"
    y = "auc" if results.unit == "link" else "accuracy" if results.details("confusion") else "F1"
    counts = listing([f"{n / len(seeds):,.0f}" for n in np.add.reduceat(sizes, starts)])
    table = pd.DataFrame(means, pd.Index(names, name=axis), sums.columns)
    yield CaptionedFigure(
        "Quality by degree",
        f"From left to right, the bands hold {counts} test {results.unit}s.",
        lines_figure(table, featured(results), styles, y),
    )


def confusion(results: Results, classes: Sequence[str]) -> Iterator[CaptionedFigure]:
    if not (seeds := results.details("confusion")):
        return
    sizes = np.sum(results.details("class_sizes"), axis=0)
    largest = np.sort(np.argsort(-sizes, kind="stable")[: min(MOST_CELLS, np.count_nonzero(sizes))])
    true, predicted, counts = np.concatenate([seed[results.winner] for seed in seeds]).T
    cells = ((true[:, None] == largest).T * counts) @ (predicted[:, None] == largest)
    names = pd.Index([classes[c] for c in largest])
    shares = pd.DataFrame(cells / sizes[largest, None], names, names)
    cut = f" These are the {len(largest)} largest classes." * (len(largest) < len(classes))
    yield CaptionedFigure(
        f"Confusion of {results.winner}",
        f"Where the test {results.unit}s of each class went, in percent.{cut}",
        heat_figure(shares.rename_axis(index="true class", columns="predicted class")),
    )


def training(results: Results, styles: Styles) -> Iterator[CaptionedFigure]:
    seed, split = next(iter(results.splits.items()))
    rows = pd.DataFrame(split["curves"], columns=["method", "view", "curve", "epoch", "value"])
    by_method = dict(list(rows[rows["view"] != "valid"].groupby("method")))
    if trained := [method for method in results.ranking if method in by_method]:
        shown = pd.concat([by_method[method] for method in trained[:MOST_TRAINED]])
        rest = " curves.csv has every method and seed."
        yield CaptionedFigure(
            "Training", f"The fits of seed {seed}.{rest}", training_figure(shown, styles)
        )


def ensembles(results: Results, styles: Styles) -> Iterator[CaptionedFigure]:
    comparison = results.comparison
    for ensemble in results.compared_ensembles():
        if not (weights := results.weights(ensemble)).empty:
            ticks = " Ticks are seeds." * (len(weights) > 1)
            meaning = "Fitted on validation data."
            if results.unit == "link":
                meaning = "Each one's share of what the ranker gains."
            caption = f"{meaning}{ticks} Members that agree can trade weight."
            figure = weights_figure(weights, styles)
            yield CaptionedFigure(f"Weights of {ensemble}", caption, figure)
        members = [m for m in results.ranking if m in comparison.members[ensemble]][:MOST_CELLS]
        if len(members) > 1 and (seeds := results.details("agreement")):
            methods = list(comparison.measured)
            alike = pd.DataFrame(np.mean(seeds, axis=0), methods, methods).loc[members, members]
            what = f"The share of test {results.unit}s that two members label alike"
            if results.unit == "link":
                what = "The rank correlation of two members' test scores"
            yield CaptionedFigure(
                f"Agreement within {ensemble}",
                f"{what}, in percent. An ensemble gains most from good members that differ.",
                heat_figure(alike, lowest=min(alike.to_numpy().min(), 0.8)),
            )


def sweeps(results: Results, grids: Mapping[str, Points]) -> Iterator[CaptionedFigure]:
    band = ", with a band of one standard deviation" * (len(results.splits) > 1)
    for variant, points in grids.items():
        if points.keys() & set(results.comparison.methods):
            figure = grid_figure([results], points)
            yield CaptionedFigure(f"Sweep of {variant}", f"The mean over the seeds{band}.", figure)


def featured(results: Results) -> list[str]:
    """The few methods that a chart of lines can tell apart: the best, and the best control."""
    controls = [method for method in results.ranking if method in results.comparison.controls]
    best = [results.winner, *(method for method in results.ranking if method not in controls)]
    chosen = list(dict.fromkeys([*best[: FEATURED + 1], *controls[:1]]))
    return results.ranking if len(results.ranking) <= len(chosen) + 2 else chosen


def mean_curves(seeds: Sequence[Mapping[str, Any]], index: pd.Index) -> pd.DataFrame:
    """A column for each method, from each seed's curves along this index."""
    return _total(seeds).set_axis(index) / len(seeds)


def _total(seeds: Sequence[Mapping[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame({m: np.sum([seed[m] for seed in seeds], axis=0) for m in seeds[0]})
