"""Planning what people read: the summary, the figures and the exported embeddings."""

from collections.abc import Mapping, Sequence
from typing import Any

from graphchorus.data.facts import Facts
from graphchorus.methods.base import Cost, Embedder
from graphchorus.methods.recipes import Recipe
from graphchorus.study.datasets import Dataset
from graphchorus.study.jobs import Artifact, Job
from graphchorus.study.steps import RESULT, Problem
from graphchorus.study.tasks.base import Experiment


def summary_files(
    name: str, datasets: Sequence[Dataset], experiments: Sequence[Experiment]
) -> dict[str, Artifact]:
    """The tables and figures, by their place in the report's folder."""
    comparisons = {e.name: [_comparison(e, d) for d in e.datasets] for e in experiments}
    inputs = {f"graph/{dataset.name}": dataset.job / "about.json" for dataset in datasets}
    for experiment in experiments:
        for dataset in experiment.datasets:
            for seed in experiment.seeds:
                measured = experiment.evaluation(dataset, seed) / "metrics.json"
                inputs[f"metrics/{experiment.name}/{dataset.name}/{seed}"] = measured
    settings = {
        "name": name,
        "datasets": [_description(dataset) for dataset in datasets],
        "comparisons": [comparison for group in comparisons.values() for comparison in group],
    }
    summary = Job("summarise", "summarise", "summary", name, settings, inputs)
    files = {file: summary / file for file in ("metrics.csv", "summary.md")}
    for experiment_name, group in comparisons.items():
        metrics = {"metrics": summary / "metrics.csv"}
        figure = Job(
            "draw_figure", "draw_figure", "figure", experiment_name, {"comparisons": group}, metrics
        )
        files[f"figures/{experiment_name}.png"] = figure / "figure.png"
    return files


def embedding_files(experiments: Sequence[Experiment]) -> dict[str, Artifact]:
    """Each listed embedder, fitted on the whole graph with its first experiment's first seed."""
    files: dict[str, Artifact] = {}
    for experiment in experiments:
        for dataset in experiment.datasets:
            for method, recipe in experiment.recipes.items():
                if isinstance(recipe.method.step, Embedder):
                    export = _export(dataset, recipe.method, experiment.seeds[0])
                    place = f"{dataset.name}/embeddings/{method}.parquet"
                    files.setdefault(place, export / "embedding.parquet")
    return files


def _export(dataset: Dataset, recipe: Recipe, seed: int) -> Job:
    whole = Problem(f"all of {dataset.name}", dataset.facts, seed, dataset.job / "network.npz")
    return Job(
        "export_embedding",
        "export_embedding",
        recipe.name,
        f"{recipe.name} of {dataset.name}",
        inputs=dataset.graph | {"embedding": whole.fit(recipe) / RESULT},
        cost=Cost.for_size(dataset.facts),
    )


def _description(dataset: Dataset) -> dict[str, Any]:
    builtin = dataset.builtin
    return {
        "name": dataset.name,
        "title": dataset.title,
        "facts": vars(dataset.facts),
        "about": f"{builtin.about} Credit: {builtin.credit}" if builtin else "",
    }


def _comparison(experiment: Experiment, dataset: Dataset) -> dict[str, Any]:
    recipes = experiment.recipes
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
    }


def _caveats(recipes: Mapping[str, Recipe], facts: Facts) -> list[str]:
    """What the methods made of the graph, where that is not what a reader would assume."""
    uses = {name: recipe.uses for name, recipe in recipes.items() if not recipe.step.control}
    concerned = {
        "The graph has no features, so each node's list of neighbours stands in for them in": [
            name for name in uses if not facts.features and "features" in uses[name]
        ],
        "Weights were ignored by": [
            name for name in uses if facts.weighted and "weights" not in uses[name]
        ],
        "Direction was ignored by": [
            name for name in uses if facts.directed and "direction" not in uses[name]
        ],
    }
    return [f"{text} {', '.join(names)}." for text, names in concerned.items() if names]
