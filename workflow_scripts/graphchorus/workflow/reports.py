"""Planning what people read: the summary, and the page with its figures."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from graphchorus.common.arrays import Arrays
from graphchorus.common.files import file_digest
from graphchorus.methods.base import Classifier, Embedder, Regressor
from graphchorus.methods.costs import Cost
from graphchorus.report.page import step as page_step
from graphchorus.report.steps import SUMMARY_FILES, Summarise
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.shards import is_shard
from graphchorus.steps.step import Artifact
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.base.task import AnyTask
from graphchorus.workflow.config import StudyConfig
from graphchorus.workflow.descriptions import describe_comparison, describe_dataset, describe_sweeps
from graphchorus.workflow.provenance import provenance

TEMPLATES = ("page.html", "parts.html", "nodes.html", "page.css", "page.js", "explorer.js")
MOST_MAPPED = 100_000
"""On a graph of more nodes, a map's few hundred would say little, and its vectors are large."""

Predictions = Mapping[tuple[AnyTask, Dataset], Sequence[Prediction]]


def summary_files(
    config: StudyConfig,
    experiments: Sequence[AnyTask],
    predictions: Predictions,
    skipped: Sequence[str],
    partial: bool,
) -> dict[str, Artifact[Any]]:
    """The tables, the page and the figures, by their place in the report's folder."""
    comparisons = [(each, dataset) for each in experiments for dataset in each.datasets]
    datasets = list(dict.fromkeys(dataset for _, dataset in comparisons))
    answers = {
        dataset: [
            step for (_, own), steps in predictions.items() if own is dataset for step in steps
        ]
        for dataset in datasets
    }
    shared: dict[str, Any] = {
        "subject": config.name,
        "study": config.name,
        "partial": partial,
        "skipped": list(skipped),
        "datasets": [
            {
                "planned": describe_dataset(dataset),
                "about": dataset.step.about,
                "predictions": [step.notes for step in answers[dataset]],
            }
            for dataset in datasets
        ],
        "comparisons": [_comparison(*pair, predictions.get(pair, ())) for pair in comparisons],
    }
    splits = sum(len(experiment.seeds_on(dataset)) for experiment, dataset in comparisons)
    summary = Summarise(name="summary", cost=Cost(220 + 3 * splits, 1 + splits / 50), **shared)
    # It reads a little of each node, and of the graph and the tables only what it shows.
    sizes = [dataset.stats.nodes for dataset in datasets]
    drawing = Cost(400 + 3 * splits + max(sizes) // 10_000, 1 + len(comparisons) + sum(sizes) / 2e5)
    page = page_step.DrawReport(
        name="page",
        graphs={dataset.name: dataset.graph for dataset in datasets},
        vectors={dataset.name: _vectors(experiments, dataset) for dataset in datasets},
        tables={dataset.name: _tables(answers[dataset]) for dataset in datasets},
        sweeps={experiment.name: describe_sweeps(experiment) for experiment in experiments},
        provenance=provenance(config, experiments, datasets),
        templates=[file_digest(Path(page_step.__file__).with_name(file)) for file in TEMPLATES],
        cost=drawing,
        **shared,
    )
    metrics = {metric for each, dataset in comparisons for metric in each.metrics_on(dataset)}
    by_relation = ["relations.csv"] * any(metric.startswith("filtered_") for metric in metrics)
    return (
        {file: Artifact(summary, file) for file in (*SUMMARY_FILES, *by_relation)}
        | {file: Artifact(page, file) for file in ("index.html", "figures.zip")}
        | {f"figures/{file}": Artifact(page, file) for file in page.figure_files}
    )


def _comparison(
    experiment: AnyTask, dataset: Dataset, predictions: Sequence[Prediction]
) -> dict[str, Any]:
    steps = [experiment.steps_of(dataset, seed) for seed in experiment.seeds_on(dataset)]
    return {
        "planned": describe_comparison(experiment, dataset),
        "measured": [
            experiment.evaluation(dataset, seed).measured for seed in experiment.seeds_on(dataset)
        ],
        "folders": [
            {m: [step.folder for step in own if not is_shard(step)] for m, own in s.items()}
            for s in steps
        ],
        "predictor": predictions[0].notes if predictions else None,
        "table": predictions[0].table(next(iter(predictions[0].tables))) if predictions else None,
    }


def _vectors(
    experiments: Sequence[AnyTask], dataset: Dataset
) -> dict[str, dict[str, Artifact[Arrays]]]:
    """The embeddings that one experiment fits anyway; by choice, one that hides no link."""
    if dataset.stats.nodes > MOST_MAPPED:
        return {}
    own = [experiment for experiment in experiments if dataset in experiment.datasets]
    for experiment in sorted(own, key=lambda each: each.role not in (Classifier, Regressor)):
        *_, notes = experiment.evaluation(dataset, experiment.seeds_on(dataset)[0]).notes.values()
        if vectors := {
            name: Artifact[Arrays](notes[name].step, "result.npz")
            for name, spec in experiment.measured(dataset).items()
            if isinstance(spec.learner.method, Embedder)
        }:
            return {experiment.name: vectors}
    return {}


def _tables(steps: Sequence[Prediction]) -> dict[str, tuple[str, Artifact[Any]]]:
    return {
        name: (title, step.table(name)) for step in steps for name, title in step.tables.items()
    }
