"""Planning what people read: the summary, the figures and the exported embeddings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from graphchorus.data.facts import Facts
from graphchorus.data.features import NARROW
from graphchorus.methods.base import EdgeEmbedder, Embedder
from graphchorus.methods.costs import Cost
from graphchorus.methods.grids import value_label
from graphchorus.methods.recipes import Recipe
from graphchorus.study.datasets import Dataset
from graphchorus.study.jobs import Artifact, Job
from graphchorus.study.tasks.base import AnyExperiment


def summary_files(
    name: str,
    experiments: Sequence[AnyExperiment],
    predictions: Mapping[str, Artifact],
    skipped: Sequence[str],
) -> dict[str, Artifact]:
    """The tables and figures, by their place in the report's folder."""
    datasets = {d.name: d for experiment in experiments for d in experiment.datasets}
    comparisons = {e.name: [_comparison(e, d) for d in e.datasets] for e in experiments}
    inputs = {f"graph/{name}": dataset.job / "about.json" for name, dataset in datasets.items()}
    inputs |= {f"predictions/{place}": notes for place, notes in predictions.items()}
    for experiment in experiments:
        for dataset in experiment.datasets:
            for seed in experiment.seeds:
                measured = experiment.evaluation(dataset, seed) / "metrics.json"
                inputs[f"metrics/{experiment.name}/{dataset.name}/{seed}"] = measured
    settings = {
        "name": name,
        "datasets": [_description(dataset) for dataset in datasets.values()],
        "comparisons": [comparison for group in comparisons.values() for comparison in group],
        "skipped": skipped,
    }
    summary = Job("summarise", "summarise", "summary", name, settings, inputs)

    figures: dict[str, dict[str, Any]] = {}
    for experiment in experiments:
        figures[experiment.name] = drawn = {"comparisons": comparisons[experiment.name]}
        for variant, sweep in _sweeps(experiment).items():
            figures[f"{experiment.name}({variant})"] = drawn | {"sweep": sweep}
    files = {file: summary / file for file in ("metrics.csv", "curves.csv", "summary.md")}
    for title, drawn in figures.items():
        metrics = {"metrics": summary / "metrics.csv"}
        figure = Job("draw_figure", "draw_figure", "figure", title, drawn, metrics)
        files[f"figures/{title}.png"] = figure / "figure.png"
    return files


def embedding_files(experiments: Sequence[AnyExperiment]) -> dict[str, Artifact]:
    """Each listed embedder, fitted on the whole graph with its first experiment's first seed."""
    files: dict[str, Artifact] = {}
    for experiment in reversed(experiments):
        for dataset in experiment.datasets:
            for name, recipe in experiment.recipes(dataset).items():
                place, seed = f"{dataset.name}/embeddings/{name}", experiment.seeds[0]
                if isinstance(recipe.method.step, Embedder):
                    files[f"{place}.parquet"] = _export(dataset, recipe.method, seed, "nodes")
                if isinstance(recipe.method.step, EdgeEmbedder):
                    files[f"{place}.edges.parquet"] = _export(dataset, recipe.method, seed, "edges")
    return files


def _export(dataset: Dataset, recipe: Recipe, seed: int, rows: str) -> Artifact:
    job = Job(
        "export_embedding",
        "export_embedding",
        recipe.name,
        f"{recipe.name} for the {rows} of {dataset.name}",
        {"rows": rows},
        dataset.graph | {"embedding": dataset.whole(seed).result(recipe)},
        cost=Cost.for_size(dataset.facts),
    )
    return job / "embedding.parquet"


def _description(dataset: Dataset) -> dict[str, Any]:
    builtin = dataset.builtin
    return {
        "name": dataset.name,
        "title": dataset.title,
        "facts": vars(dataset.facts),
        "files": {key: Path(file.path).name for key, file in dataset.job.files.items()},
        "about": f"{builtin.about}. Credit: {builtin.credit}." if builtin else "",
    }


def _comparison(experiment: AnyExperiment, dataset: Dataset) -> dict[str, Any]:
    recipes = experiment.recipes(dataset)
    return {
        "experiment": experiment.name,
        "dataset": dataset.name,
        "title": dataset.title,
        "protocol": experiment.protocol(dataset),
        "seeds": experiment.seeds,
        "metrics": experiment.metrics,
        "methods": list(recipes),
        "controls": [name for name, recipe in recipes.items() if recipe.step.control],
        "caveats": _caveats(recipes, dataset.facts),
        "on_seen_edges": experiment.on_seen_edges,
    }


def _sweeps(experiment: AnyExperiment) -> dict[str, list[tuple[str, list[tuple[str, str]]]]]:
    """For each listed variant with a grid, its points' names and parameters."""
    listed = experiment.recipes(experiment.datasets[0])
    return {
        variant: [
            (name, [(k, value_label(v)) for k, v in at.items()]) for name, at in points.items()
        ]
        for variant, points in experiment.variants.points.items()
        if points.keys() <= listed.keys()
    }


def _caveats(recipes: Mapping[str, Recipe], facts: Facts) -> list[str]:
    """What the methods made of the graph, where that is not what a reader would assume."""
    uses = {name: recipe.uses for name, recipe in recipes.items() if not recipe.step.control}
    concerned = {
        "The graph has no features, so each node's list of neighbours stands in for them in": [
            name for name in uses if not facts.features and "features" in uses[name]
        ],
        "The graph has few features, so each node's list of neighbours joins them in": [
            name for name in uses if 0 < facts.features < NARROW and "features" in uses[name]
        ],
        "Weights were ignored by": [
            name for name in uses if facts.weighted and "weights" not in uses[name]
        ],
        "Direction was ignored by": [
            name for name in uses if facts.directed and "direction" not in uses[name]
        ],
    }
    return [f"{text} {', '.join(names)}." for text, names in concerned.items() if names]
