"""A fitted model of node labels."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.common.errors import InputError
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import TEST, TRAIN, UNUSED, VALID, Graph
from graphchorus.graph.label_times import as_labelled, as_present
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.methods.base import reads_features
from graphchorus.tasks.base.model import Model, Questions
from graphchorus.tasks.nodes.predict import in_graph_order

if TYPE_CHECKING:
    import pandas as pd


class NodeModel(Model):
    """It has a fit for each fold of the labels. Its answers are those of `PredictLabels`."""

    def predict_nodes(self) -> pd.DataFrame:
        """The table of `predicted_labels.csv`. On a newer graph it also marks the `new` nodes."""
        return self._table.copy()

    def class_scores(self) -> pd.DataFrame:
        """Every node's `label`, then its calibrated probability of each class, indexed by id."""
        import pandas as pd

        from graphchorus.io.vector_tables import node_index

        table = pd.DataFrame(self._probabilities, node_index(self.graph), self.fitted_graph.classes)
        table = table.add_prefix("score_")
        table.insert(0, "label", self._table["label"].to_numpy())
        return table

    def refuse_pairs(self, questions: Questions) -> None:
        if questions.pairs:
            raise InputError("--pairs needs a model of links, and this one labels nodes.")

    def tables(self, questions: Questions) -> dict[str, pd.DataFrame]:
        known = self._table["known_label"] != ""
        return {"predicted_labels": self.rows_for(questions, known, "confidence")}

    def rows_for(self, questions: Questions, known: pd.Series[bool], by: str) -> pd.DataFrame:
        """Those of the nodes asked about. The `top` ones are unknown first, and highest in `by`."""
        self.refuse_pairs(questions)
        table = self.predict_nodes()
        if questions.nodes:
            table = table[self.asked(questions)]
        if questions.top is not None:
            order = table.assign(known=known[table.index]).sort_values(
                ["known", by], ascending=[True, False]
            )
            table = table.loc[order.index[: questions.top]]
        return table

    def asked(self, questions: Questions) -> Bools:
        return np.isin(np.array(self.graph.ids, object), questions.nodes)

    @property
    def uses_features(self) -> bool:
        return any(reads_features(part.method.uses) for part in self.fits[0].walk())

    def labels_of(self, fit: int) -> KnownLabels:
        assert self.graph.labels is not None
        seen = self.answers()["columns"][fit][: self.fits[fit].arrays["scores"].shape[1]]
        labels, several = self.graph.labels[:, seen], bool(self.answers()["multi_label"][fit])
        parts = (
            np.flatnonzero((self._parts[fit] == p) & labels.any(axis=1)) for p in (TRAIN, VALID)
        )
        return KnownLabels(*(Labelled(nodes, labels[nodes], several) for nodes in parts))

    @cached_property
    def structure(self) -> Graph:
        if self.fitted_graph.label_times is None:
            return self.graph.structure()
        return replace(as_present(self.graph), origin=as_labelled(self.fitted_graph))

    @cached_property
    def _parts(self) -> Ints:
        """Folds × the newer graph's nodes. A label that is new is held out from one fold too."""
        parts, labelled = self.graph.from_origin(self.answers()["parts"].T).T, self.graph.labelled
        new = np.flatnonzero(labelled & ~self.graph.from_origin(self.fitted_graph.labelled))
        new = generator(0, "folds").permutation(new)
        parts[:, ~labelled], parts[:, new] = UNUSED, TRAIN
        parts[np.arange(len(new)) % len(parts), new] = TEST
        return parts

    @cached_property
    def _probabilities(self) -> Floats:
        answers = self.answers()
        if not self.newer:
            return answers["probabilities"]

        from graphchorus.evaluation.calibration import Calibration, cross_fitted_probabilities

        folds = zip(self.current, answers["columns"], strict=True)
        scores = [in_graph_order(fit.arrays["scores"], columns) for fit, columns in folds]
        slope, shift = answers["calibration"]
        calibrate = Calibration(slope, shift, bool(len(answers["threshold"])))
        held_out = [np.flatnonzero(part == TEST) for part in self._parts]
        return cross_fitted_probabilities(scores, held_out, calibrate)

    @cached_property
    def _table(self) -> pd.DataFrame:
        from graphchorus.tasks.nodes.tables import predicted_labels

        threshold = next(iter(self.answers()["threshold"]), None)
        return predicted_labels(self.graph, self._probabilities, self.uses_features, threshold)
