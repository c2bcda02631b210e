"""Writing every edge's label with a calibrated confidence, and those of the user's own pairs."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.steps.step import Artifact, Chosen, Inputs, Output, Outputs
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.base.saving import SaveModel
from graphchorus.tasks.edge_labels.model import EdgeModel
from graphchorus.tasks.nodes.predict import in_graph_order


class PredictEdgeLabels(Prediction):
    """From one fit for each fold of the labels, so that no edge's answer rests on its own."""

    rule = "predict_labels"
    tables: ClassVar = {"predicted_edge_labels": "Labels of the edges"}
    answers = Output[Arrays]("probabilities.npz")

    graph: Artifact[Graph]
    by_ends: bool
    truths: Sequence[Artifact[Arrays]]
    scores: Chosen[Sequence[Artifact[Arrays]]]

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.evaluation import calibration
        from graphchorus.tasks.edge_labels.tables import labelled_pairs

        graph, choice = inputs.load(self.graph), inputs.load(self.scores.choice)
        known, classes = graph.edge_labels, graph.edge_classes
        if self.by_ends and graph.labels is not None:
            known, classes = np.asarray(graph.labels[graph.edges].any(axis=1)), graph.classes
        assert known is not None
        truths, several = list(map(inputs.load, self.truths)), bool(known.sum(axis=1).max() > 1)
        folds = zip(map(inputs.load, self.scores.of_winner(inputs)), truths, strict=True)
        scores = [in_graph_order(own["scores"], truth["columns"]) for own, truth in folds]
        held_out = [truth["test_nodes"] for truth in truths]
        unseen, edges = calibration.out_of_fold(scores, held_out), np.concatenate(held_out)
        calibrate = calibration.fit_calibration(unseen, known[edges], several)
        probabilities = calibration.cross_fitted_probabilities(scores, held_out, calibrate)
        pairs = source_first(graph, graph.edges)
        table = labelled_pairs(graph, classes, pairs, probabilities, known, several)
        truth = table["known_label"].iloc[edges]
        notes = [
            f"`predicted_edge_labels.csv` labels all {len(table):,} edges by {choice['winner']}: "
            f"{choice['reason']}.",
        ]
        outlook = (
            f"Without seeing an edge's own label, it got "
            f"{(table['label'].iloc[edges] == truth).mean():.0%} of the {len(edges):,} known ones "
            f"right, where guessing the commonest gets {truth.value_counts(True).max():.0%}."
        )
        answers = {
            "probabilities": probabilities,
            "known": known,
            "classes": np.array(classes),
            "several": np.array(several),
            "calibration": np.array(calibrate[:2]),
            "columns": np.array([truth["columns"] for truth in truths]),
        }
        said = {"notes": notes, "outlook": outlook}
        outputs = self.outputs_of(choice | said, predicted_edge_labels=table)
        return {**outputs, self.answers: answers}


class LabelListedPairs(SaveModel, Prediction):
    """The user's pairs need not be edges, and only a model can answer for those."""

    rule = "score_listed_pairs"
    tables: ClassVar = {"labelled_pairs": "Labels of your pairs"}

    pairs: Artifact[Arrays]

    def run(self, inputs: Inputs) -> Outputs:
        model = self.model(inputs.load)
        assert isinstance(model, EdgeModel)
        table = model.labels_for(inputs.load(self.pairs)["pairs"][:, :2])
        note = f"`labelled_pairs.csv` has your {len(table):,} pairs, labelled by {model.method}."
        return self.outputs_of({"notes": [note]}, labelled_pairs=table)
