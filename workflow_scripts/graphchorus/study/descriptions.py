"""What the report is told of a study's datasets and experiments, as plain data."""

from collections.abc import Mapping
from typing import Any

from graphchorus.data.facts import Facts
from graphchorus.data.features import NARROW
from graphchorus.methods.grids import value_label
from graphchorus.methods.recipes import Recipe
from graphchorus.study.datasets import Dataset
from graphchorus.study.tasks.base import AnyExperiment
from graphchorus.study.tasks.labels import NodeExperiment


def describe_dataset(dataset: Dataset) -> dict[str, Any]:
    builtin = dataset.builtin
    return {
        "name": dataset.name,
        "title": dataset.title,
        "facts": vars(dataset.facts),
        "files": dataset.file_names,
        "about": f"{builtin.about}. Credit: {builtin.credit}." if builtin else "",
    }


def describe_comparison(experiment: AnyExperiment, dataset: Dataset) -> dict[str, Any]:
    """The fields of a `report.comparison.Comparison`."""
    recipes, measured = experiment.recipes(dataset), experiment.measured(dataset)
    classes = ""
    if isinstance(experiment, NodeExperiment):
        classes = "edge_classes" if experiment.labels(dataset.facts) == "column" else "classes"
    return {
        "experiment": experiment.name,
        "dataset": dataset.name,
        "title": dataset.title,
        "protocol": experiment.protocol(dataset),
        "seeds": experiment.seeds,
        "metrics": experiment.metrics,
        "methods": list(recipes),
        "measured": {name: recipe.name for name, recipe in measured.items()},
        "controls": [name for name, recipe in measured.items() if recipe.step.control],
        # Chance is scored by its expectation, and not by a draw.
        "seeded": [name for name, own in measured.items() if own.seeded and own.name != "random"],
        "members": experiment.members(dataset),
        "choruses": [name for name, recipe in recipes.items() if recipe.is_chorus],
        "tuned": [name for name, recipe in recipes.items() if recipe.is_tuned],
        "left_out": experiment.left_out(dataset),
        "classes": classes,
        "caveats": _caveats(recipes, dataset.facts),
        "on_seen_edges": experiment.on_seen_edges,
    }


def describe_sweeps(
    experiment: AnyExperiment,
) -> dict[str, list[tuple[str, list[tuple[str, str]]]]]:
    """For each listed variant with a grid, its points' names and parameters."""
    listed = {name for dataset in experiment.datasets for name in experiment.recipes(dataset)}
    return {
        variant: [
            (name, [(k, value_label(v)) for k, v in at.items()]) for name, at in points.items()
        ]
        for variant, points in experiment.variants.points.items()
        if len(points.keys() & listed) > 1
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
        "Edge weights were ignored by": [
            name for name in uses if facts.weighted and "weights" not in uses[name]
        ],
        "Direction was ignored by": [
            name for name in uses if facts.directed and "direction" not in uses[name]
        ],
    }
    return [f"{text} {', '.join(names)}." for text, names in concerned.items() if names]
