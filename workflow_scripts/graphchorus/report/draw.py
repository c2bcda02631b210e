"""Draw the study's figures, and write its page."""

from collections.abc import Iterator

import pandas as pd

from graphchorus.common.files import load_arrays, save_bytes, save_text
from graphchorus.graph.graph import Graph
from graphchorus.report.figures.captioned import (
    CaptionedFigure,
    Looks,
    Points,
    experiment_figure,
    grid_figure,
    study_looks,
)
from graphchorus.report.figures.style import render
from graphchorus.report.gathering import gather
from graphchorus.report.page.sections import (
    Section,
    embedding_map,
    experiment_section,
    predictions_section,
)
from graphchorus.report.page.writing import figure_archive, html_page
from graphchorus.report.results import Results
from graphchorus.report.study_results import DatasetResults
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    study = gather(work)
    looks = study_looks(study.results)
    for experiment in work.settings["sweeps"]:
        own = [each for each in study.results if each.comparison.experiment == experiment]
        figures = {experiment: experiment_figure(own, looks)}
        for variant, points in _grids(work, experiment).items():
            figures[f"{experiment}({variant})"] = grid_figure(own, points)
        for title, figure in figures.items():
            for kind in ("png", "pdf"):
                save_bytes(work.folder / f"{title}.{kind}", render(figure, kind))
    sections = {each.name: list(_sections(work, each, looks)) for each in study.datasets}
    save_bytes(work.folder / "figures.zip", figure_archive(sections))
    page = html_page(study, sections, looks, work.settings["colophon"])
    save_text(work.folder / "index.html", page)


def _sections(work: Work, dataset: DatasetResults, looks: Looks) -> Iterator[Section]:
    graph = Graph.load(work.inputs[f"graph/{dataset.name}"].parent)
    for results in dataset.results:
        plan = results.comparison
        classes = getattr(graph, plan.classes) if plan.classes else []
        grids = _grids(work, plan.experiment)
        yield experiment_section(results, classes, grids, looks, _map(work, graph, results))
    if dataset.predictions:
        files = {
            place.partition("/")[2]: pd.read_parquet(path)
            for place, path in work.inputs_under("tables").items()
            if place.startswith(f"{dataset.name}/")
        }
        yield predictions_section(dataset.name, graph, dataset.predictions, files)


def _map(work: Work, graph: Graph, results: Results) -> Iterator[CaptionedFigure]:
    """Of the embedder that ranks highest, if the experiment has one to map."""
    place = f"vectors/{results.comparison.experiment}/{results.comparison.dataset}"
    for method in [each for each in results.ranking if f"{place}/{each}" in work.inputs][:1]:
        vectors = load_arrays(work.inputs[f"{place}/{method}"])["vectors"]
        yield from embedding_map(graph, method, vectors)


def _grids(work: Work, experiment: str) -> dict[str, Points]:
    sweeps = work.settings["sweeps"][experiment].items()
    return {variant: {name: dict(at) for name, at in points} for variant, points in sweeps}
