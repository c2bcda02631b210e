"""The figure that compares an experiment's methods."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from graphchorus.report.comparison import Comparison

METHOD_COLOUR, CONTROL_COLOUR = "#0072b2", "#8a8a8a"


def comparison_figure(comparisons: Sequence[Comparison], metrics: pd.DataFrame) -> Figure:
    """A row of panels for each dataset and a column for each metric."""
    first = comparisons[0]
    height = sum(1.0 + 0.24 * len(comparison.methods) for comparison in comparisons)
    figure = Figure(figsize=(3.0 + 2.4 * len(first.metrics), 0.6 + height), layout="constrained")
    figure.suptitle(first.experiment, fontweight="bold")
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
    panel.grid(color="#e8e8e8")
    panel.tick_params(length=0, labelsize=9)
    panel.spines[:].set_visible(False)
