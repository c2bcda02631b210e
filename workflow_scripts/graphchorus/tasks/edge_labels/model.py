"""A fitted model of edge labels."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Pairs
from graphchorus.common.errors import InputError
from graphchorus.common.threads import single_threaded
from graphchorus.graph.ends import source_first
from graphchorus.methods.base import EdgeClassifier
from graphchorus.tasks.base.model import Questions
from graphchorus.tasks.base.pairs import PairModel
from graphchorus.tasks.nodes.predict import in_graph_order

if TYPE_CHECKING:
    import pandas as pd


class EdgeModel(PairModel):
    """It has a fit for each fold of the labels. Its answers are those of `PredictEdgeLabels`."""

    def predict_edges(self) -> pd.DataFrame:
        """The table of `predicted_edge_labels.csv`. No edge's answer rests on its own label."""
        return self.labels_for(source_first(self.graph, self.graph.edges))

    def label_pairs(self, pairs: Iterable[tuple[Any, Any]] | pd.DataFrame) -> pd.DataFrame:
        """The same table for any pairs, in their order: the label that each has, or would have."""
        return self.labels_for(self.numbered(pairs)[1])

    def tables(self, questions: Questions) -> dict[str, pd.DataFrame]:
        if questions.pairs:
            from graphchorus.io.reading.lists import read_questions

            pairs = read_questions(questions.pairs, self.graph)["pairs"]
            return {"labelled_pairs": self.labels_for(pairs[:, :2])}
        table, ids = self.predict_edges(), np.array(self.graph.ids, object)
        if questions.nodes:
            asked = np.isin(ids, questions.nodes)[self.graph.edges].any(axis=1)
            table = table.iloc[np.flatnonzero(asked)]
        if questions.top is not None:
            order = np.lexsort([-table["confidence"], table["known_label"] != ""])
            table = table.iloc[order[: questions.top]]
        return {"predicted_edge_labels": table}

    def labels_for(self, pairs: Pairs) -> pd.DataFrame:
        """Of pairs of node numbers. Only the labels that the fit knew are evidence."""
        from graphchorus.tasks.edge_labels.tables import labelled_pairs

        if not (answers := self.answers()):
            raise InputError("This model was saved with vectors alone. Fit it again for labels.")
        fitted, origins = self.fitted_graph, self.graph.origin_nodes
        ends = pairs if self.newer is None or origins is None else origins[pairs]
        old: Bools = (ends >= 0).all(axis=1) & fitted.has_edges(ends.clip(min=0))
        rows = np.searchsorted(fitted.encode(fitted.edges), fitted.encode(ends[old]))
        probabilities = np.empty((len(pairs), len(answers["classes"])))
        known = np.zeros(probabilities.shape, bool)
        probabilities[old], known[old] = answers["probabilities"][rows], answers["known"][rows]
        if not old.all():
            probabilities[~old] = self._of_new(pairs[~old])
        classes, several = answers["classes"].tolist(), bool(answers["several"])
        if (graph := self.newer) and graph.edge_labels is not None:
            listed = graph.has_edges(pairs)
            own = graph.edge_labels[
                np.searchsorted(graph.encode(graph.edges), graph.encode(pairs[listed]))
            ]
            given = own @ np.equal.outer(graph.edge_classes, classes)
            known[listed] = np.where(own.any(axis=1, keepdims=True), given, known[listed])
        return labelled_pairs(self.graph, classes, pairs, probabilities, known, several)

    def _of_new(self, pairs: Pairs) -> Floats:
        from graphchorus.evaluation.calibration import Calibration

        answers, found = self.answers(), []
        slope, shift = answers["calibration"]
        calibrate = Calibration(slope, shift, bool(answers["several"]))
        for fit, columns in zip(self.current, answers["columns"], strict=True):
            assert isinstance(fit.method, EdgeClassifier)
            inputs = {name: part.arrays for name, part in fit.inputs.items()}
            graph, context = fit.call(self.structure, inputs, self.device).arguments()
            with single_threaded():
                scores = fit.method.classify_pairs(graph, fit.arrays, pairs, context)
            found.append(calibrate(in_graph_order(scores, columns)))
        return np.asarray(np.mean(found, axis=0))
