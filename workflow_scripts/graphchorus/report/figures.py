"""The figures that compare an experiment's methods."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from graphchorus.report.comparison import Comparison

METHOD_COLOUR, CONTROL_COLOUR = "#0072b2", "#8a8a8a"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
LINE_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")


def comparison_figure(comparisons: Sequence[Comparison], metrics: pd.DataFrame) -> Figure:
    """A row of panels for each dataset and a column for each metric."""
    first = comparisons[0]
    height = sum(1.0 + 0.24 * len(comparison.methods) for comparison in comparisons)
    figure = Figure(figsize=(3.0 + 2.4 * len(first.metrics), 0.6 + height), layout="constrained")
    figure.suptitle(first.heading, fontweight="bold")
    figure.supxlabel("Test score (%). Large dots are means; small dots are seeds.", fontsize=9)
    panels = figure.subplots(
        len(comparisons),
        len(first.metrics),
        squeeze=False,
        sharey="row",
        height_ratios=[len(comparison.methods) for comparison in comparisons],
    )
    for comparison, row in zip(comparisons, panels, strict=True):
        ranking, test = comparison.ranking(metrics), comparison.values(metrics, "test")
        for metric, panel in zip(comparison.metrics, row, strict=True):
            _draw_scores(panel, comparison, ranking, 100 * test[metric])
            panel.set_title(f"{comparison.title}: {metric}", fontsize=10, loc="left")
    return figure


def _draw_scores(
    panel: Axes, comparison: Comparison, ranking: Sequence[str], scores: "pd.Series[float]"
) -> None:
    for place, method in enumerate(ranking):
        colour = CONTROL_COLOUR if method in comparison.controls else METHOD_COLOUR
        seeds = scores.xs(method)
        panel.plot(seeds, [place] * len(seeds), ".-", color=colour, alpha=0.4)
        panel.plot(seeds.mean(), place, "o", color=colour)
    panel.set_yticks(range(len(ranking)), [comparison.label(method) for method in ranking])
    panel.set_ylim(len(ranking) - 0.4, -0.6)
    _lighten(panel)


def sweep_figure(
    comparisons: Sequence[Comparison],
    metrics: pd.DataFrame,
    points: Mapping[str, Mapping[str, str]],
) -> Figure:
    """The first metric along a grid's first parameter, with a line for each setting of the rest."""
    grid = pd.DataFrame.from_dict(dict(points), orient="index")
    axis, *others = grid.columns
    lines = grid.apply(lambda point: " ".join(f"{key}={point[key]}" for key in others), axis=1)
    metric = comparisons[0].metrics[0]
    figure = Figure(figsize=(1.2 + 4 * len(comparisons), 3.8), layout="constrained")
    figure.suptitle(
        f"{comparisons[0].heading}: {grid.index[0].partition('(')[0]}", fontweight="bold"
    )
    figure.supxlabel("Mean ± standard deviation. Solid: test. Dashed: validation.", fontsize=9)
    panels = figure.subplots(1, len(comparisons), squeeze=False)[0]
    for comparison, panel in zip(comparisons, panels, strict=True):
        for part, style in (("test", "o-"), ("valid", ".--")):
            if (values := comparison.values(metrics, part)).empty:
                continue
            scores = (100 * values[metric]).groupby("method")
            for colour, (label, line) in zip(cycle(LINE_COLOURS), grid.groupby(lines, sort=False)):
                mean, spread = scores.mean()[line.index], scores.std()[line.index].fillna(0)
                legend = str(label) if part == "test" else None
                panel.plot(line[axis], mean, style, color=colour, label=legend)
                panel.fill_between(
                    line[axis], mean - spread, mean + spread, color=colour, alpha=0.1
                )
        panel.set(title=comparison.title, xlabel=axis, ylabel=f"{metric} (%)")
        panel.tick_params("x", labelrotation=45 if grid[axis].str.len().max() > 5 else 0)
        _lighten(panel)
    if others:
        panels[-1].legend(frameon=False, fontsize=9)
    return figure


def _lighten(panel: Axes) -> None:
    panel.grid(color="#e8e8e8")
    panel.tick_params(length=0, labelsize=9)
    panel.spines[:].set_visible(False)
