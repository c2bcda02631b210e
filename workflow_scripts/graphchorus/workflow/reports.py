"""Planning what people read: the summary, and the page with its figures."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from graphchorus.common.files import file_digest
from graphchorus.methods.base import Embedder
from graphchorus.methods.costs import Cost
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact, Job
from graphchorus.study.predictions import TABLES, Predictions
from graphchorus.tasks.base import AnyTask
from graphchorus.workflow.config import StudyConfig
from graphchorus.workflow.descriptions import describe_comparison, describe_dataset, describe_sweeps
from graphchorus.workflow.provenance import provenance

SHEETS = ("metrics", "curves", "ranking", "comparisons", "weights", "costs")
SUMMARY_FILES = (*(f"{name}.csv" for name in SHEETS), "summary.md", "summary.tex")
PAGE = Path(__file__).parents[1] / "report" / "page"
TEMPLATES = ("page.html", "parts.html", "page.css", "page.js")

Comparisons = Sequence[tuple[AnyTask, Dataset]]


def summary_files(
    config: StudyConfig,
    experiments: Sequence[AnyTask],
    predictions: Predictions,
    skipped: Sequence[str],
    partial: bool,
) -> dict[str, Artifact]:
    """The tables, the page and the figures, by their place in the report's folder."""
    comparisons = [(each, dataset) for each in experiments for dataset in each.datasets]
    datasets = list(dict.fromkeys(dataset for _, dataset in comparisons))
    inputs = {f"graph/{dataset.name}": dataset.job / "about.json" for dataset in datasets}
    inputs |= {f"predictions/{place}": notes for place, notes in predictions.notes.items()}
    for experiment, dataset in comparisons:
        for seed in experiment.seeds:
            measured = experiment.evaluation(dataset, seed) / "metrics.json"
            inputs[f"metrics/{experiment.name}/{dataset.name}/{seed}"] = measured
    settings = {
        "name": config.name,
        "partial": partial,
        "skipped": skipped,
        "predicting": predictions.by_comparison,
        "datasets": [describe_dataset(dataset) for dataset in datasets],
        "comparisons": [describe_comparison(*comparison) for comparison in comparisons],
        "jobs": {f"{e.name}/{dataset.name}": _folders(e, dataset) for e, dataset in comparisons},
    }
    cost = Cost(200 + 3 * len(inputs), 1 + len(inputs) / 50)
    summary = Job("summarise", "summarise", "summary", config.name, settings, inputs, cost=cost)

    shown = _graphs(datasets) | _vectors(comparisons) | _tables(predictions.notes)
    largest = max(Cost.for_size(dataset.stats) for dataset in datasets)
    sweeps = {experiment.name: describe_sweeps(experiment) for experiment in experiments}
    drawing = {
        "sweeps": sweeps,
        "colophon": provenance(config, experiments, datasets),
        # A key follows imports, which do not reach these.
        "templates": [file_digest(PAGE / file) for file in TEMPLATES],
    }
    page = replace(
        summary,
        rule="draw_report",
        stage="draw_report",
        name="page",
        settings=settings | drawing,
        inputs=inputs | shown,
        cost=Cost(cost.mem_mb + largest.mem_mb, largest.seconds + 1.5 * len(comparisons)),
    )
    titles = [*sweeps, *(f"{name}({variant})" for name, own in sweeps.items() for variant in own)]
    figures = [f"{title}.{kind}" for title in titles for kind in ("png", "pdf")]
    return (
        {file: summary / file for file in SUMMARY_FILES}
        | {file: page / file for file in ("index.html", "figures.zip")}
        | {f"figures/{file}": page / file for file in figures}
    )


def _folders(experiment: AnyTask, dataset: Dataset) -> list[dict[str, Any]]:
    """For each seed and method, where the jobs behind its scores record what they used."""
    return [
        {
            method: [job.folder for job in jobs]
            for method, jobs in experiment.jobs_of(dataset, seed).items()
        }
        for seed in experiment.seeds
    ]


def _graphs(datasets: Iterable[Dataset]) -> dict[str, Artifact]:
    return {f"{part}/{d.name}": file for d in datasets for part, file in d.graph.items()}


def _vectors(comparisons: Comparisons) -> dict[str, Artifact]:
    """For each dataset's map, the embeddings that one experiment fits anyway; `nodes` by choice."""
    found: dict[str, dict[str, Artifact]] = {}
    for experiment, dataset in sorted(comparisons, key=lambda c: c[0].config.task != "nodes"):
        fitted = experiment.evaluation(dataset, experiment.seeds[0]).inputs
        found[dataset.name] = found.get(dataset.name) or {
            f"vectors/{experiment.name}/{dataset.name}/{name}": notes.job / "result.npz"
            for name, spec in experiment.measured(dataset).items()
            for view in ("test", "whole")
            if isinstance(spec.method.step, Embedder)
            and (notes := fitted.get(f"notes/{view}/{name}"))
        }
    return {name: vectors for own in found.values() for name, vectors in own.items()}


def _tables(predictions: Mapping[str, Artifact]) -> dict[str, Artifact]:
    return {
        f"tables/{place.partition('/')[0]}/{table}": notes.job / f"{table}.parquet"
        for place, notes in predictions.items()
        for table in TABLES[notes.job.rule]
        if table != "links_by_node"
    }
