"""The step that draws the study's figures and writes its page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from graphchorus.common.arrays import Arrays
from graphchorus.graph.graph import Graph
from graphchorus.report.steps import Report
from graphchorus.steps.step import Artifact, Inputs, Outputs

if TYPE_CHECKING:
    from graphchorus.report.figures.captioned import Points
    from graphchorus.report.figures.style import Styles
    from graphchorus.report.page.sections import Section
    from graphchorus.report.study_results import DatasetResults

KINDS = ("png", "pdf")


class DrawReport(Report):
    rule = "draw_report"

    graphs: Mapping[str, Artifact[Graph]]
    vectors: Mapping[str, Mapping[str, Mapping[str, Artifact[Arrays]]]]
    """By dataset, experiment and method: the embeddings of which one may be mapped."""
    tables: Mapping[str, Mapping[str, tuple[str, Artifact[Any]]]]
    """By dataset and name: a table's title, if the page lists it, and its file."""
    sweeps: Mapping[str, Mapping[str, Any]]
    provenance: Mapping[str, Any]
    templates: Sequence[str]
    """Their digests, since a key follows imports, which do not reach them."""

    @property
    def figure_files(self) -> list[str]:
        grids = (f"{name}({variant})" for name, own in self.sweeps.items() for variant in own)
        return [f"{title}.{kind}" for title in (*self.sweeps, *grids) for kind in KINDS]

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.report.figures import captioned
        from graphchorus.report.figures.style import render
        from graphchorus.report.page.explorer import Explorer
        from graphchorus.report.page.sections import predictions_section
        from graphchorus.report.page.writing import figure_archive, html_page
        from graphchorus.report.prediction_tables import PredictionTable

        study = self.gather(inputs)
        styles = captioned.study_styles(study.results)
        files: dict[str, bytes | str] = {}
        for experiment in self.sweeps:
            own = study.of_experiment(experiment)
            figures = {experiment: captioned.experiment_figure(own, styles)}
            for variant, points in self._grids(experiment).items():
                figures[f"{experiment}({variant})"] = captioned.grid_figure(own, points)
            files |= {f"{t}.{kind}": render(f, kind) for t, f in figures.items() for kind in KINDS}
        sections, explorers = {}, {}
        for dataset in study.datasets:
            graph, files_of = inputs.load(self.graphs[dataset.name]), self.tables[dataset.name]
            tables = {
                name: PredictionTable.of(file, inputs) for name, (_, file) in files_of.items()
            }
            explorers[dataset.name] = Explorer(graph, dataset.planned["stats"], tables)
            sections[dataset.name] = list(self._experiments(dataset, graph, styles, inputs))
            if dataset.predictions:
                titled = [(title, tables[name]) for name, (title, _) in files_of.items() if title]
                sections[dataset.name].append(predictions_section(dataset, titled))
        files["figures.zip"] = figure_archive(sections)
        files["index.html"] = html_page(study, sections, explorers, styles, self.provenance)
        return {Artifact(self, file): content for file, content in files.items()}

    def _experiments(
        self, dataset: DatasetResults, graph: Graph, styles: Styles, inputs: Inputs
    ) -> Iterator[Section]:
        from graphchorus.report.page import sections

        for results in dataset.results:
            plan = results.comparison
            classes = getattr(graph, plan.classes) if plan.classes else []
            vectors = self.vectors[dataset.name].get(plan.experiment, {})
            maps = [
                figure
                for best in [method for method in results.ranking if method in vectors][:1]
                for figure in sections.embedding_map(
                    graph, best, inputs.load(vectors[best])["vectors"]
                )
            ]
            grids = self._grids(plan.experiment)
            yield sections.experiment_section(results, classes, grids, styles, maps)

    def _grids(self, experiment: str) -> dict[str, Points]:
        sweeps = self.sweeps[experiment].items()
        return {variant: {name: dict(at) for name, at in points} for variant, points in sweeps}
