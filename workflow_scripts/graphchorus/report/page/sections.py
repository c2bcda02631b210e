"""The page's sections. Each holds only the figures and tables that apply to it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Floats, Ints
from graphchorus.graph.graph import Graph
from graphchorus.report.figures import captioned
from graphchorus.report.figures.captioned import CaptionedFigure, Points
from graphchorus.report.figures.lines import lines_figure
from graphchorus.report.figures.maps import map_figure, mapped_nodes
from graphchorus.report.figures.neighbourhoods import neighbourhoods_figure
from graphchorus.report.figures.style import INK, LineStyle, Styles, render
from graphchorus.report.page import tables
from graphchorus.report.page.tables import Table
from graphchorus.report.results import Results
from graphchorus.report.study_results import choices, protocol

DRAWN_LINKS, FEWEST_MAPPED = 4, 10


class Picture(NamedTuple):
    title: str
    caption: str
    svg: bytes
    size: tuple[float, float]
    """In inches."""


class Section(NamedTuple):
    title: str
    lead: str
    notes: Sequence[str]
    rows: Sequence[Table | list[Picture]]

    def pictures(self) -> Iterator[Picture]:
        for row in self.rows:
            yield from row if isinstance(row, list) else ()


def experiment_section(
    results: Results,
    classes: Sequence[str],
    grids: Mapping[str, Points],
    styles: Styles,
    more: Iterable[CaptionedFigure],
) -> Section:
    behind = _pictures(
        captioned.sweeps(results, grids),
        captioned.curves(results, styles, classes),
        captioned.by_degree(results, styles),
        captioned.confusion(results, classes),
        captioned.ensembles(results, styles),
        captioned.training(results, styles),
        more,
    )
    rows: list[Table | list[Picture]] = [
        _pictures(captioned.overview(results, styles)),
        tables.ranking_table(results, styles),
        tables.tests_table(results, styles),
        behind,
    ]
    if classes:
        rows.append(tables.classes_table(results, classes))
    if results.details("by_relation"):
        rows.append(tables.relations_table(results))
    notes = [*choices(results), *results.notes()]
    return Section(results.comparison.heading, protocol(results), notes, rows)


def embedding_map(graph: Graph, method: str, vectors: Floats) -> Iterator[CaptionedFigure]:
    if len(nodes := mapped_nodes(vectors)) < FEWEST_MAPPED:
        return
    which = "the nodes"
    if len(nodes) < len(vectors):
        which = f"{len(nodes):,} of the {len(vectors):,} nodes"
    caption = (
        f"t-SNE of {which}, larger for a higher degree. Near points have like vectors; long "
        "distances mean little."
    )
    yield CaptionedFigure(f"Map of {method}", caption, map_figure(graph, vectors, nodes))


def predictions_section(
    dataset: str, graph: Graph, notes: Sequence[str], files: Mapping[str, tuple[str, pd.DataFrame]]
) -> Section:
    """`files` have a title and a table for each name."""
    rows: list[Table | list[Picture]] = []
    for name, (title, frame) in files.items():
        if name == "predicted_links" and len(frame):
            rows.append(_pictures(_top_links(graph, frame)))
        if "agreeing_members" in frame:
            # Their names would make each row several lines tall.
            names = frame["agreeing_members"]
            frame = frame.assign(agreeing_members=names.str.count(r" \| ") + (names != ""))
        file, length = f"{dataset}/{name}.csv", len(frame)
        if name == "predicted_labels":
            new = frame[(frame["known_label"] == "") & (frame["label"] != "")]
            frame = new.sort_values("confidence", ascending=False, kind="stable")
        if "known_value" in frame:
            frame = frame.sort_values("known_value", na_position="first", kind="stable")
        rows.append(tables.predictions_table(title, file, frame, length))
    return Section("Predictions", "", notes, rows)


def anchor(*names: str) -> str:
    """A name for a file or a place on the page."""
    return re.sub(r"[^\w.+()=-]+", "_", "-".join(names))


def _top_links(graph: Graph, links: pd.DataFrame) -> Iterator[CaptionedFigure]:
    top = links.head(DRAWN_LINKS)
    pairs = np.column_stack([_nodes(graph, top[end], end) for end in ("source", "target")])
    yield CaptionedFigure(
        "Around the top links",
        "Each predicted link is dashed, above the shared neighbours or paths that suggest it.",
        neighbourhoods_figure(graph, pairs, top["rank"].tolist()),
    )
    if len(links) > 1:
        backtest = links.set_index("rank")[["backtest_precision"]].set_axis(["backtest"], axis=1)
        yield CaptionedFigure(
            "Precision by rank, in the backtest",
            "How much of the list, down to each rank, was right in the backtests.",
            lines_figure(
                backtest, ["backtest"], {"backtest": LineStyle(INK, "", "-")}, "precision"
            ),
        )


def _nodes(graph: Graph, ids: Iterable[str], end: str) -> Ints:
    """The two sides of a bipartite graph may share ids, and the end tells which is meant."""
    names, sides = np.array(graph.ids, object), graph.sides
    right_side = True if sides is None else sides == (end == "target")
    return np.array([np.argmax((names == each) & right_side) for each in ids])


def _pictures(*groups: Iterable[CaptionedFigure]) -> list[Picture]:
    return [
        Picture(
            title, caption, render(figure, "svg"), (figure.get_figwidth(), figure.get_figheight())
        )
        for group in groups
        for title, caption, figure in group
    ]
