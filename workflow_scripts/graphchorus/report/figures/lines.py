"""Curves: one for each method, or each method's own training."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from graphchorus.report.figures import style
from graphchorus.report.figures.style import Legend, Styles

MOST_POINTS = 200
CURVE_NAMES = {"train": "training", "valid": "validation"}


def lines_figure(
    curves: pd.DataFrame, featured: Sequence[str], styles: Styles, y: str, diagonal: bool = False
) -> Figure:
    """A line for each column of fractions, along the named index. Only the `featured` get colour.

    An index of text gives evenly spaced steps, and one named `rank` a logarithmic axis.
    """
    others = [method for method in curves if method not in featured]
    legend = Legend([*map(style.short, featured), *["the others"] * bool(others)])
    figure, panel = style.chart(legend, str(curves.index.name), f"{y} (%)")
    stepped = not pd.api.types.is_numeric_dtype(curves.index)
    x = np.arange(len(curves)) if stepped else curves.index.to_numpy()
    behind = panel.plot(x, 100 * curves[others], color=style.PALE, lw=0.7) if others else []
    handles = []
    for k, method in enumerate(featured):
        # Staggered markers tell lines apart without colour, even where they coincide.
        marks = 1 if len(x) < 12 else (0.04 * k, 0.25)
        line = styles[method]._asdict()
        handles += panel.plot(x, 100 * curves[method], **line, markevery=marks, zorder=3 - k / 100)
    if diagonal:
        panel.plot([0, 100], [0, 100], ":", color=style.FAINT, linewidth=0.8)
    if stepped:
        panel.set_xticks(x, curves.index, fontsize=9 if len(x) < 7 else 7.5)
    elif curves.index.name == "rank":
        panel.set_xscale("log")
        usual = (1, 2, 5, 10, 20) if x[-1] < 50 else (1, 3, 10, 30, 100, 300, 1000, 10_000)
        ticks = [tick for tick in usual if tick <= x[-1]]
        panel.set_xticks(ticks, map(str, ticks))
        panel.minorticks_off()
        panel.set_ylim(bottom=-0.02 * panel.get_ylim()[1])
    legend.draw(figure, handles + behind[:1])
    return figure


def training_figure(curves: pd.DataFrame, styles: Styles) -> Figure:
    """A small panel for each method among these rows of curves.csv. Seeds are averaged."""
    methods, names = (list(dict.fromkeys(curves[column])) for column in ("method", "curve"))
    dashes = dict(zip(names, style.DASHES * len(names), strict=False))
    legend = Legend([" ".join(CURVE_NAMES.get(w, w) for w in name.split("_")) for name in names])
    across = min(len(methods), 2)
    down = -(-len(methods) // across)
    width, height = style.WIDTH / across, 1.05 if down > 1 else 2.2
    figure = Figure(figsize=(style.WIDTH, down * (height + 0.55) + 0.2 + legend.height))
    means = curves.groupby(["method", "curve", "epoch"])["value"].mean()
    for k, method in enumerate(methods):
        left, top = 0.5 + k % across * width, 0.27 + k // across * (height + 0.55)
        panel = style.place(figure, left, top, width - 0.65, height)
        for name, values in means[method].groupby("curve"):
            shown = values[name].iloc[:: 1 + len(values) // MOST_POINTS]
            dot = "." * (len(shown) == 1)
            panel.plot(shown, marker=dot, ls=dashes[name], color=styles[method].color, lw=1.2)
        panel.set_title(style.short(method, 48 // across))
        panel.xaxis.set_major_locator(MaxNLocator(4, integer=True))
        if k >= len(methods) - across:
            panel.set_xlabel("epoch")
    legend.draw(figure, [Line2D([], [], ls=dashes[n], color=style.FAINT, lw=1.2) for n in names])
    return figure
