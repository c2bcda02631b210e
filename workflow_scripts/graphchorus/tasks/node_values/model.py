"""A fitted model of nodes' numbers."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import TEST, TRAIN, VALID
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.value_scale import ValueScale
from graphchorus.methods.base import reads_features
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
        self.refuse_pairs(questions)
        table = self.predict_nodes()
        if questions.nodes:
            table = table[np.isin(np.array(self.graph.ids, object), questions.nodes)]
        if questions.top is not None:
            unknown_first = table.assign(known=table["known_value"].notna())
            order = unknown_first.sort_values(["known", "value"], ascending=[True, False])
            table = table.loc[order.index[: questions.top]]
        return {"predicted_values": table}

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
        uses_features = any(reads_features(part.method.uses) for part in self.fits[0].walk())
        return predicted_values(self.graph, z, answers, uses_features)
