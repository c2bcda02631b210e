"""What all figures share: a line style for each method, a frame of known size, and saving.

Frames are laid out from the measured widths of their labels, which takes half the time of
matplotlib's layout engines.
"""

import re
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from io import BytesIO
from itertools import zip_longest
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from graphchorus.report.wording import shortened

WIDTH = 4.6
"""Inches: a paper's column, half a wide screen, or all of a phone's."""
INK, FAINT, PALE, GRID = "#1c2430", "#5d6878", "#c3cad4", "#e6e9ee"
# Okabe and Ito's colours and three of Tol's, which colour-blind readers can tell apart.
COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
    *("#332288", "#882255", "#999933"),
)
GREYS = ("#444444", "#999999", "#6e6e6e")
MARKERS = "os^DvP<X>h"
MOST_STYLES = 180
DASHES = ("-", "--", "-.", ":")

STYLE = {
    "font.sans-serif": ["DejaVu Sans", "Verdana", "sans-serif"],
    "font.size": 9,
    "text.parse_math": False,
    "text.color": INK,
    "axes.labelcolor": FAINT,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "axes.titley": 1,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": GRID,
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    "lines.linewidth": 1.6,
    "lines.markersize": 4.5,
    "svg.fonttype": "none",
    "svg.hashsalt": "graphchorus",
    "pdf.fonttype": 42,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"{axis}tick.color": FAINT for axis in "xy"},
}
matplotlib.style.use(["default", STYLE])

SLANTED: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}


class LineStyle(NamedTuple):
    color: str
    marker: str
    linestyle: str


Styles = Mapping[str, LineStyle]
"""By method."""


def styles(groups: Sequence[Sequence[str]], controls: Collection[str] = ()) -> dict[str, LineStyle]:
    """One style for each method, unlike those of the methods that it shares a group with.

    A colour recurs in a group only once all are taken, and then with another marker and dash.
    The first in each group choose first. Controls are grey.
    """
    methods = dict.fromkeys(each for rank in zip_longest(*groups) for each in rank if each)
    found: dict[str, LineStyle] = {}
    for method in methods:
        taken = {found.get(other) for group in groups if method in group for other in group}
        offered = map(_nth_grey if method in controls else nth_style, range(MOST_STYLES))
        found[method] = next((each for each in offered if each not in taken), nth_style(0))
    return found


def _nth_grey(k: int) -> LineStyle:
    return LineStyle(GREYS[k % len(GREYS)], "x+*1"[k % 4], DASHES[1 + k % 3])


def nth_style(k: int) -> LineStyle:
    turn, colour = divmod(k, len(COLOURS))
    return LineStyle(COLOURS[colour], MARKERS[k % len(MARKERS)], DASHES[turn % len(DASHES)])


def short(text: str, most: int = 44) -> str:
    """A label on one line."""
    return shortened(re.sub(r"[\s\x00-\x1f\ufffe\uffff]+", " ", text), most)


def inches(labels: Iterable[str], size: float = 9) -> float:
    """The width of the widest."""
    font = FontProperties(size=size)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        sizes = [text_to_path.get_text_width_height_descent(text, font, False) for text in labels]
    return max((width for width, _, _ in sizes), default=0) / 72


class Legend(NamedTuple):
    """A legend's labels, set in as many columns as fit."""

    labels: Sequence[str] = ()
    width: float = WIDTH

    @property
    def columns(self) -> int:
        return max(1, int((self.width - 0.1) // (inches(self.labels, 8.5) + 0.55)))

    @property
    def height(self) -> float:
        return 0.08 + 0.18 * -(-len(self.labels) // self.columns) if self.labels else 0

    def draw(self, figure: Figure, handles: Sequence[Artist]) -> None:
        if self.labels:
            spacing = {"columnspacing": 1.2, "handlelength": 2.4, "borderaxespad": 0}
            figure.legend(handles, self.labels, loc="lower center", ncols=self.columns, **spacing)


def place(figure: Figure, left: float, top: float, width: float, height: float) -> Axes:
    """A panel, in inches from the figure's top left."""
    across, down = figure.get_size_inches()
    box = (left / across, 1 - (top + height) / down, width / across, height / down)
    panel = figure.add_axes(box)
    for axis, length in (("x", width), ("y", height)):
        panel.locator_params(axis, nbins=min(7, round(1 + 2.2 * length)))  # type: ignore[arg-type]
    return panel


def chart(legend: Legend, x: str, y: str, height: float = 2.5) -> tuple[Figure, Axes]:
    """One panel with titled axes, and room for the `legend` below."""
    figure = Figure(figsize=(WIDTH, height + 0.62 + legend.height))
    panel = place(figure, 0.62, 0.1, WIDTH - 0.82, height)
    title_axes(panel, x, y)
    return figure, panel


def title_axes(panel: Axes, x: str, y: str) -> None:
    width, height = panel.bbox.transformed(panel.figure.dpi_scale_trans.inverted()).size
    panel.set(xlabel=x, ylabel=y)
    panel.xaxis.set_label_coords(0.5, -0.26 / height)
    panel.yaxis.set_label_coords(-0.42 / width, 0.5)


def name_rows(panel: Axes, labels: Sequence[str]) -> None:
    """Write a label left of each of the rows 0, 1, …, as text, which is cheaper than ticks."""
    edge = panel.get_yaxis_transform()
    for row, label in enumerate(labels):
        panel.text(-0.02, row, label, transform=edge, ha="right", va="center")


def render(figure: Figure, kind: str) -> bytes:
    """As `svg`, `pdf` or `png`, without a date, so that equal figures give equal bytes."""
    undated: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
    # A very tall figure must stay within what the rasteriser and the memory allow.
    dpi = min(130, 8000 / max(figure.get_size_inches()))
    # The font lacks some scripts, but SVG keeps text as text, and the reader's fonts draw it.
    with BytesIO() as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(file, format=kind, dpi=dpi, metadata=undated[kind])
        return file.getvalue()
