"""What the report is told of a study's datasets and experiments, as plain data."""

from collections.abc import Mapping
from typing import Any

from graphchorus.graph.features import NARROW
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.grids import value_label
from graphchorus.methods.registry import MethodSpec
from graphchorus.steps.datasets import Dataset
from graphchorus.tasks.base.task import AnyTask


def describe_dataset(dataset: Dataset) -> dict[str, Any]:
    builtin = dataset.builtin
    return {
        "name": dataset.name,
        "title": dataset.title,
        "stats": vars(dataset.stats),
        "files": dataset.file_names,
        "about": f"{builtin.about}. Credit: {builtin.credit}." if builtin else "",
    }


def describe_comparison(experiment: AnyTask, dataset: Dataset) -> dict[str, Any]:
    """The fields of a `report.comparison.Comparison`."""
    specs, measured = experiment.specs(dataset), experiment.measured(dataset)
    return {
        "experiment": experiment.name,
        "dataset": dataset.name,
        "title": dataset.title,
        "protocol": experiment.protocol(dataset),
        "seeds": experiment.seeds_on(dataset),
        "choosing_seeds": experiment.choosing_seeds(dataset),
        "metrics": experiment.metrics_on(dataset),
        "methods": list(specs),
        "measured": {name: spec.name for name, spec in measured.items()},
        "controls": [name for name, spec in measured.items() if spec.method.control],
        # Chance is scored by its expectation, and not by a draw.
        "seeded": [name for name, own in measured.items() if own.seeded and own.name != "random"],
        "members": experiment.members(dataset),
        "choruses": [name for name, spec in specs.items() if spec.is_chorus],
        "tuned": [name for name, spec in specs.items() if spec.is_tuned],
        "left_out": experiment.left_out(dataset),
        "classes": experiment.class_names(dataset),
        "caveats": [
            *experiment.doubts(dataset),
            *_caveats(specs, experiment.training_stats(dataset)),
        ],
        "on_seen_edges": experiment.on_seen_edges,
    }


def describe_sweeps(
    experiment: AnyTask,
) -> dict[str, list[tuple[str, list[tuple[str, str]]]]]:
    """For each listed variant with a grid, its points' names and parameters."""
    listed = {name for dataset in experiment.datasets for name in experiment.specs(dataset)}
    return {
        variant: [
            (name, [(k, value_label(v)) for k, v in at.items()]) for name, at in points.items()
        ]
        for variant, points in experiment.variants.points.items()
        if len(points.keys() & listed) > 1
    }


def _caveats(specs: Mapping[str, MethodSpec], stats: GraphStats) -> list[str]:
    """What the methods made of the graph, where that is not what a reader would assume."""
    uses = {name: spec.uses for name, spec in specs.items() if not spec.method.control}
    concerned = {
        "The graph has no features, so each node's list of neighbours stands in for them in": [
            name for name in uses if not stats.features and "features" in uses[name]
        ],
        "The graph has few features, so each node's list of neighbours joins them in": [
            name for name in uses if 0 < stats.features < NARROW and "features" in uses[name]
        ],
        "Edge weights were ignored by": [
            name for name in uses if stats.weighted and "weights" not in uses[name]
        ],
        "Direction was ignored by": [
            name for name in uses if stats.directed and "direction" not in uses[name]
        ],
    }
    return [f"{text} {', '.join(names)}." for text, names in concerned.items() if names]
