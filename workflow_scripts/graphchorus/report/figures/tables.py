"""Tables as pictures: confusion, agreement and an ensemble's weights."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from graphchorus.report.figures import style
from graphchorus.report.figures.style import Styles


def heat_figure(shares: pd.DataFrame, lowest: float = 0) -> Figure:
    """A square table of fractions, written as percentages and shaded from `lowest` up to 1."""
    labels = [style.short(str(name), 24) for name in shares.index]
    size, reach = len(labels), style.inches(labels)
    left = reach + 0.15 + 0.22 * bool(shares.index.name)
    side = min(style.WIDTH - left - 0.1, 0.6 * size)
    slant = reach + 0.06 > side / size
    below = (0.75 * reach if slant else 0) + 0.28 + 0.22 * bool(shares.columns.name)
    figure = Figure(figsize=(style.WIDTH, 0.05 + side + below))
    left += (style.WIDTH - left - side - 0.1) / 2
    panel = style.place(figure, left, 0.05, side, side)
    panel.set_axis_off()
    edges, values = np.arange(size + 1) - 0.5, shares.to_numpy()
    panel.pcolormesh(edges, edges, values, cmap="Blues", vmin=lowest, vmax=1, ec="white", lw=0.5)
    panel.invert_yaxis()
    small = min(9, 36 * side / size)
    for row, column in np.argwhere(np.abs(values) >= 0.005):
        ink = "white" if (values[row, column] - lowest) > 0.6 * (1 - lowest) else style.INK
        number = f"{100 * values[row, column]:.0f}"
        panel.text(column, row, number, ha="center", va="center", color=ink, fontsize=small)
    style.name_rows(panel, labels)
    turn = style.SLANTED if slant else {"ha": "center"}
    for column, label in enumerate(labels):
        panel.text(column, -0.02, label, transform=panel.get_xaxis_transform(), va="top", **turn)
    titles = {
        shares.columns.name: (left + side / 2, 0.14, 0),
        shares.index.name: (left - reach - 0.25, below + side / 2, 90),
    }
    for title, (x, y, angle) in titles.items():
        text = figure.text(x, y, str(title or ""), ha="center", va="center", rotation=angle)
        text.set(transform=figure.dpi_scale_trans, color=style.FAINT)
    return figure


def weights_figure(weights: pd.DataFrame, styles: Styles) -> Figure:
    """Bars of each member's mean weight, from seeds × members, with a tick for each seed."""
    weights = 100 * weights
    means = weights.mean().sort_values(ascending=False, kind="stable")
    labels, rows = [style.short(member, 30) for member in means.index], np.arange(len(means))
    left, height = style.inches(labels) + 0.2, max(0.26 * len(means), min(0.42 * len(means), 2.2))
    figure = Figure(figsize=(style.WIDTH, height + 0.6))
    panel = style.place(figure, left, 0.08, style.WIDTH - left - 0.2, height)
    colours = [styles[name].color if name in styles else style.PALE for name in means.index]
    panel.barh(rows, means, 0.62, color=colours)
    if (seeds := len(weights)) > 1:
        each = weights[means.index].to_numpy()
        panel.scatter(each, np.tile(rows, seeds), 30, style.INK, marker="|", lw=0.8, clip_on=False)
    panel.set(ylim=(len(rows) - 0.4, -0.6), yticks=[])
    style.title_axes(panel, "weight (%)", "")
    style.name_rows(panel, labels)
    return figure
