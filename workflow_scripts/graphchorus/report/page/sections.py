"""The page's sections. Each holds only the figures and tables that apply to it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.report.figures import captioned
from graphchorus.report.figures.captioned import CaptionedFigure, Points
from graphchorus.report.figures.held_out import task_figures
from graphchorus.report.figures.lines import lines_figure
from graphchorus.report.figures.maps import map_figure, mapped_nodes
from graphchorus.report.figures.neighbourhoods import neighbourhoods_figure
from graphchorus.report.figures.style import INK, LineStyle, Styles, render
from graphchorus.report.findings import findings
from graphchorus.report.page import tables
from graphchorus.report.page.tables import Table
from graphchorus.report.prediction_tables import PredictionTable
from graphchorus.report.results import Results
from graphchorus.report.study_results import DatasetResults, choices, protocol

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
        _pictures(task_figures(results, styles), captioned.overview(results, styles)),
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
    dataset: DatasetResults, files: Sequence[tuple[str, PredictionTable]]
) -> Section:
    """`files` are tables with their titles."""
    rows: list[Table | list[Picture]] = []
    for title, table in files:
        frame = table.top(tables.MOST_ROWS)
        if table.name == "predicted_links" and len(frame):
            rows.append(_pictures(_top_links(frame, dataset.planned["stats"])))
        if "agreeing_members" in frame:
            # Their names would make each row several lines tall.
            names = frame["agreeing_members"]
            frame = frame.assign(agreeing_members=names.str.count(r" \| ") + (names != ""))
        if table.name == "predicted_labels":
            frame = frame[(frame["known_label"] == "") & (frame["label"] != "")]
        file = f"{dataset.name}/{table.name}.csv"
        rows.append(tables.predictions_table(title, file, frame, len(table)))
    return Section("Predictions", "", dataset.predictions, rows)


def anchor(*names: str) -> str:
    """A name for a file or a place on the page."""
    return re.sub(r"[^\w.+()=-]+", "_", "-".join(names))


def _top_links(links: pd.DataFrame, stats: Mapping[str, Any]) -> Iterator[CaptionedFigure]:
    top = links.head(DRAWN_LINKS)
    yield CaptionedFigure(
        "Around the top links",
        "Each predicted link is dashed, above the shared neighbours or paths that suggest it.",
        neighbourhoods_figure(
            findings("predicted_links", top, stats), top["shared_count"].tolist()
        ),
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


def _pictures(*groups: Iterable[CaptionedFigure]) -> list[Picture]:
    return [
        Picture(
            title, caption, render(figure, "svg"), (figure.get_figwidth(), figure.get_figheight())
        )
        for group in groups
        for title, caption, figure in group
    ]
