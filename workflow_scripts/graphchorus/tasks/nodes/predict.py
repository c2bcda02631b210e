"""Writing every node's label with a calibrated confidence, and the known labels in doubt."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.graph import Graph
from graphchorus.steps.step import Artifact, Chosen, Inputs, Output, Outputs
from graphchorus.tasks.base.prediction import Prediction


class PredictLabels(Prediction):
    rule = "predict_labels"
    tables: ClassVar = {
        "predicted_labels": "Surest new labels",
        "disputed_labels": "Known labels in doubt",
    }
    probabilities = Output[Arrays]("probabilities.npz")

    graph: Artifact[Graph]
    truths: Sequence[Artifact[Arrays]]
    """Of each fold."""
    scores: Chosen[Sequence[Artifact[Arrays]]]
    uses_features: Mapping[str, bool]

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.evaluation.calibration import cross_fitted_probabilities
        from graphchorus.tasks.nodes.tables import disputed_labels, micro_f1, predicted_labels

        graph, choice = inputs.load(self.graph), inputs.load(self.scores.choice)
        assert graph.labels is not None
        truths = list(map(inputs.load, self.truths))
        probabilities = cross_fitted_probabilities(
            list(map(_scores, map(inputs.load, self.scores.of_winner(inputs)), truths)),
            [truth["test_nodes"] for truth in truths],
            graph.labels,
        )
        table = predicted_labels(graph, probabilities, self.uses_features[choice["winner"]])
        disputed, known = disputed_labels(table), table[table["known_label"] != ""]
        exact = (known["label"] == known["known_label"]).mean()
        right = f"{exact:.0%} of the {len(known):,} known ones right"
        if graph.multi_label:
            right = f"a micro_f1 of {micro_f1(known):.1%} on the {len(known):,} known nodes"
        notes = [
            f"`predicted_labels.csv` labels all {len(table):,} nodes by {choice['winner']}: "
            f"{choice['reason']}.",
            f"Without seeing a node's own label, it got {right}. "
            f"`disputed_labels.csv` lists {len(disputed):,} that it confidently disputes.",
        ]
        tables = {"predicted_labels": table, "disputed_labels": disputed}
        outputs = self.outputs_of(choice | {"notes": notes}, **tables)
        return {**outputs, self.probabilities: {"probabilities": probabilities}}


def _scores(result: Arrays, truth: Arrays) -> Floats:
    """A fold's scores in the graph's order of classes; a class that it never saw gets 0."""
    own, columns = result["scores"], truth["columns"]
    scores = np.zeros((len(own), len(columns)), np.float32)
    scores[:, columns[: own.shape[1]]] = own
    return scores
