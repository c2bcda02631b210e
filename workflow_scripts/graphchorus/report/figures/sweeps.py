"""A score along a grid of parameters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from graphchorus.report.figures import style

MOST_ACROSS = 3


class Sweep(NamedTuple):
    """One dataset's scores, as seeds × the grid's points."""

    title: str
    test: pd.DataFrame
    valid: pd.DataFrame


def sweep_figure(
    sweeps: Sequence[Sweep], points: Mapping[str, Mapping[str, str]], metric: str
) -> Figure:
    """Along the grid's first parameter, with a line for each setting of the rest."""
    grid = pd.DataFrame.from_dict(dict(points), orient="index")
    axis, *others = grid.columns
    settings = grid.apply(lambda point: " ".join(f"{k}={point[k]}" for k in others), axis=1)
    lines = {str(label): line for label, line in grid.groupby(settings, sort=False)}
    steps = list(dict.fromkeys(grid[axis]))
    ticks = [style.short(step, 24) for step in steps]
    slant = style.inches(ticks) + 0.1 > (style.WIDTH - 0.82) / len(ticks)
    below = 0.75 * style.inches(ticks) * slant

    across = min(len(sweeps), MOST_ACROSS)
    validated = any(sweep.valid.notna().any(axis=None) for sweep in sweeps)
    labels = [style.short(label) or "test" for label in lines] + ["validation"] * validated
    legend, step = style.Legend(labels, across * style.WIDTH), 3.1 + below
    figure = Figure(figsize=(legend.width, -(-len(sweeps) // across) * step + legend.height))
    for k, sweep in enumerate(sweeps):
        left, top = 0.62 + k % across * style.WIDTH, 0.3 + k // across * step
        panel = style.place(figure, left, top, style.WIDTH - 0.82, 2.3)
        for n, line in enumerate(lines.values()):
            colour, marker, _ = style.nth_style(n)
            x = [steps.index(value) for value in line[axis]]
            test, valid = (100 * part.reindex(columns=line.index) for part in sweep[1:])
            mean, spread = test.mean(), np.nan_to_num(test.std())
            panel.fill_between(x, mean - spread, mean + spread, color=colour, alpha=0.12, lw=0)
            panel.plot(x, mean, color=colour, marker=marker)
            panel.plot(x, valid.mean(), ":", color=colour, linewidth=1.2)
        panel.set_xticks(range(len(steps)), ticks, **(style.SLANTED if slant else {}))
        panel.set_title(sweep.title)
        style.title_axes(panel, axis, f"{metric} (%)")
        panel.xaxis.set_label_coords(0.5, -(0.26 + below) / 2.3)
    solid = [style.nth_style(n)._replace(linestyle="-")._asdict() for n in range(len(lines))]
    dotted = [{"color": style.FAINT, "linestyle": ":"}] * validated
    legend.draw(figure, [Line2D([], [], **line) for line in solid + dotted])
    return figure
