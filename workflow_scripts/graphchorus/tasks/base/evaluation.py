"""What every task's evaluation of one split has."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from graphchorus.steps.step import Artifact, Inputs, Output, Step


class Evaluation(Step):
    """Writes each method's `rows` of scores, the `noise` of its test items and their `details`."""

    rule = "evaluate"
    measured = Output[dict[str, Any]]("metrics.json")

    methods: Sequence[str]
    metrics: Sequence[str]
    notes: Mapping[str, Mapping[str, Artifact[dict[str, Any]]]]
    """By view and method, what was noted during the fit."""

    @abstractmethod
    def scores_of(self, method: str) -> list[Artifact[Any]]: ...

    def fitting_notes(self, inputs: Inputs) -> dict[str, Any]:
        """`curves`, in rows of method, view, curve, epoch and value; and ensembles' choices."""
        curves = []
        chosen: dict[str, dict[str, Any]] = {"weights": {}, "smoothing": {}}
        for view, by_method in self.notes.items():
            for method, artifact in by_method.items():
                notes = inputs.load(artifact)
                for curve, values in notes.get("curves", {}).items():
                    curves += [(method, view, curve, *point) for point in enumerate(values, 1)]
                if "weights" in notes and view != "valid":
                    for choice in chosen.keys() & notes.keys():
                        chosen[choice][method] = notes[choice]
        return {"curves": curves, **chosen}
