"""Methods side by side: their scores with intervals, and their scores against their cost."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from graphchorus.common.arrays import Floats
from graphchorus.report.figures import style
from graphchorus.report.figures.style import Legend, Styles

ROW = 0.27


class Scores(NamedTuple):
    """One metric on one dataset."""

    title: str
    values: pd.DataFrame
    """Seeds × methods, in the order in which to draw them."""
    intervals: Sequence[tuple[float, float]] = ()
    """For each method. Without them, a bar spans its seeds."""
    labels: Sequence[str] = ()
    """For each method, if not its name."""
    unbeaten: Collection[str] = ()
    """The methods whose rows are shaded."""
    controls: Collection[str] = ()
    """The methods that may fall off the scale, rather than squeeze the others together."""
    untested: Collection[str] = ()
    """The methods whose dots are hollow."""

    @property
    def keyed_title(self) -> str:
        return self.title + ", ○ untested" * bool(self.untested)


def ranking_figure(rows: Sequence[Sequence[Scores]], styles: Styles, heading: str = "") -> Figure:
    """A grid of panels. Those in a row have the same methods."""
    # A figure with a heading stands alone, and need not fit a column of the page.
    short = partial(style.short, most=64) if heading else style.short
    labels = [[*map(short, row[0].labels or row[0].values.columns)] for row in rows]
    left = 0.15 + 1.05 * max(map(style.inches, labels))
    titles = style.inches(scores.keyed_title for row in rows for scores in row)
    columns = max(map(len, rows))
    width = max(2.1, titles, style.WIDTH - left - 0.25 if columns == 1 else 0)
    top = 0.35 * bool(heading)
    heights = [ROW * (len(each) + 0.2) for each in labels]
    figure = Figure(figsize=(left + columns * (width + 0.25), top + sum(heights) + 0.6 * len(rows)))
    if heading:
        figure.suptitle(heading, y=1 - 0.08 / figure.get_figheight(), size=11)
    for row, names, height in zip(rows, labels, heights, strict=True):
        for column, scores in enumerate(row):
            panel = style.place(figure, left + column * (width + 0.25), top + 0.3, width, height)
            _draw_scores(panel, scores, styles)
            if column == 0:
                style.name_rows(panel, names)
        top += height + 0.6
    return figure


def _draw_scores(panel: Axes, scores: Scores, styles: Styles) -> None:
    values = 100 * scores.values
    places = np.arange(values.shape[1])
    colours = [styles[method].color for method in values.columns]
    low, high = values.min().to_numpy(), values.max().to_numpy()
    if scores.intervals:
        low, high = 100 * np.array(scores.intervals).T
    for row in places[values.columns.isin(scores.unbeaten)]:
        panel.axhspan(row - 0.5, row + 0.5, color="#eef4fa", linewidth=0, zorder=0)
    panel.hlines(places, 0, 1, style.GRID, lw=0.5, transform=panel.get_yaxis_transform(), zorder=0)
    panel.hlines(places, low, high, colours, linewidth=2.2, alpha=0.55)
    if (seeds := len(values)) > 1:
        ticks = np.tile(places, seeds)
        panel.scatter(values.to_numpy(), ticks, 36, colours * seeds, marker="|", linewidths=0.7)
    panel.scatter(values.mean(), places, 38, colours, edgecolors="white", linewidths=0.7, zorder=3)
    if (hollow := values.columns.isin(scores.untested)).any():
        panel.scatter(values.mean()[hollow], places[hollow], 12, "white", linewidths=0, zorder=4)
    panel.set(ylim=(len(places) - 0.4, -0.6), yticks=[], title=scores.keyed_title)
    if (real := ~values.columns.isin(scores.controls) & np.isfinite(low)).any():
        _zoom(panel, values.mean(), low, low[real].min(), np.nanmax(high))


def _zoom(panel: Axes, means: "pd.Series[float]", lows: Floats, least: float, high: float) -> None:
    """Leave out what lies far below the range from `least` to `high`, and write its score."""
    if (far := (means < least - max(high - least, 1)).to_numpy()).any():
        start = float(np.nanmin(lows[~far]))
        left = start - 0.08 * (high - start) - 0.1
        panel.set_xlim(left, high + 0.05 * (high - start) + 0.1)
        for row in np.flatnonzero(far).tolist():
            text = panel.text(
                left, row, f" ← {means.iloc[row]:.1f}", va="center", color=style.FAINT
            )
            text.set_bbox({"fc": "white", "ec": "none", "pad": 1})


def cost_figure(
    scores: Scores, seconds: Mapping[str, float], featured: Collection[str], styles: Styles
) -> Figure:
    """The `featured` are named, and those on the line: the ones that no cheaper one outscores."""
    means, by_cost = 100 * scores.values.mean(), sorted(seconds, key=seconds.__getitem__)
    best_yet = means[by_cost].cummax()
    named = [each for each in seconds if each in featured or means[each] == best_yet[each]]
    others = [each for each in seconds if each not in named]
    legend = Legend([*map(style.short, named), *["the others"] * bool(others)])
    height = float(np.clip(ROW * len(seconds) - legend.height, 2.2, 4.5))
    figure, panel = style.chart(legend, "CPU seconds a seed", scores.title, height)
    panel.step([seconds[m] for m in by_cost], best_yet, where="post", color=style.PALE, linewidth=1)
    behind = panel.plot([seconds[m] for m in others], means[others], "o", color=style.PALE)
    handles = [
        panel.plot(
            seconds[each], means[each], **styles[each]._replace(linestyle="")._asdict(), ms=6.5
        )[0]
        for each in named
    ]
    least, most = seconds[by_cost[0]] / 1.5, seconds[by_cost[-1]] * 1.5
    panel.set(xscale="log", xlim=(least, most))
    panel.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if most < 300 * least else (1,)))
    panel.xaxis.set_minor_locator(NullLocator())
    panel.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
    legend.draw(figure, handles + behind * bool(others))
    return figure
