"""A fitted model of nodes' numbers."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import TEST, TRAIN, VALID
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.value_scale import ValueScale
from graphchorus.tasks.base.model import Questions
from graphchorus.tasks.node_values.holdout import known_values
from graphchorus.tasks.node_values.predict import cross_fitted_values, predicted_values
from graphchorus.tasks.nodes.model import NodeModel

if TYPE_CHECKING:
    import pandas as pd


class ValueModel(NodeModel):
    """Its `predict_nodes` is the table of `predicted_values.csv`."""

    def class_scores(self) -> pd.DataFrame:
        raise InputError("This model predicts numbers, and has no classes. Use predict_nodes.")

    def tables(self, questions: Questions) -> dict[str, pd.DataFrame]:
        known = self._table["known_value"].notna()
        return {"predicted_values": self.rows_for(questions, known, "value")}

    def labels_of(self, fit: int) -> KnownLabels:
        parts = (np.flatnonzero(self._parts[fit] == part) for part in (TRAIN, VALID))
        return known_values(self.graph, ValueScale(*self.answers()["fold_scales"][fit]), *parts)

    @cached_property
    def _table(self) -> pd.DataFrame:
        z = (answers := self.answers())["scaled"]
        if self.newer:
            held_out = [np.flatnonzero(part == TEST) for part in self._parts]
            z = cross_fitted_values(
                [fit.arrays["scores"] for fit in self.current], held_out, answers
            )
        return predicted_values(self.graph, z, answers, self.uses_features)
