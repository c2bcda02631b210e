"""Choosing the classifier by its validation scores."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from graphchorus.steps.step import Artifact, Inputs
from graphchorus.tasks.base.choice import ChooseMethod


class ChooseByMetric(ChooseMethod):
    evaluations: Sequence[Artifact[dict[str, Any]]]

    def merit(self, method: str, inputs: Inputs) -> float:
        rows = (row for each in self.evaluations for row in inputs.load(each)["rows"])
        values = [value for *which, value in rows if which == [method, "valid", self.criterion]]
        return float(np.nan_to_num(values or [0]).mean())
