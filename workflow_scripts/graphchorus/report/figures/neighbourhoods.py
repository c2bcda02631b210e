"""Predicted links, each with the paths that already join its ends."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from graphchorus.report.figures import style
from graphchorus.report.findings import Finding

STEP = 0.25
PREDICTED = style.COLOURS[1]
LEFT, RIGHT = 1.05, style.WIDTH - 0.8


def neighbourhoods_figure(links: Sequence[Finding], shared: Sequence[int]) -> Figure:
    """`shared` counts each link's shared neighbours."""
    figure = Figure()
    panel = figure.add_axes((0, 0, 1, 1))
    top = 0.2
    for link, count in zip(links, shared, strict=True):
        paths, (source, target) = link.paths, link.nodes
        more = count - len(paths)
        _draw_link(panel, top, link.rank, (source.name, target.name), paths)
        top += STEP * len(paths)
        if more > 0:
            top += 0.2
            _write(panel, (LEFT + RIGHT) / 2, top, f"and {more:,} more", color=style.FAINT)
        top += 0.42
    figure.set_size_inches(style.WIDTH, top - 0.2)
    panel.set(xlim=(0, style.WIDTH), ylim=(top - 0.2, 0))
    panel.set_axis_off()
    return figure


def _draw_link(
    panel: Axes, top: float, rank: int, ends: tuple[str, str], paths: Sequence[Sequence[str]]
) -> None:
    panel.plot([LEFT, RIGHT], [top, top], "--", color=PREDICTED)
    _write(panel, 0.16, top, f"{rank:,}", color=style.FAINT)
    for x, name in zip((LEFT, RIGHT), ends, strict=True):
        _write(panel, x, top, style.short(name, 20), bbox=_box("#fdf0e7", PREDICTED))
    segments: list[Sequence[tuple[float, float]]] = []
    for row, path in enumerate(paths, 1):
        xs, y = np.linspace(LEFT - 0.4, RIGHT + 0.4, len(path) + 2)[1:-1], top + STEP * row
        segments += pairwise([(LEFT, top), *((x, y) for x in xs), (RIGHT, top)])
        for x, name in zip(xs, path, strict=True):
            label = style.short(name, 28 // len(path))
            _write(panel, x, y, label, bbox=_box("white", style.PALE))
    panel.add_collection(LineCollection(segments, colors=style.PALE, linewidths=0.9))


def _write(panel: Axes, x: float, y: float, text: str, **properties: object) -> None:
    panel.text(x, y, text, {"ha": "center", "va": "center", "fontsize": 8.5, **properties})


def _box(face: str, edge: str) -> dict[str, object]:
    return {"boxstyle": "round,pad=0.25", "fc": face, "ec": edge, "lw": 0.8}
