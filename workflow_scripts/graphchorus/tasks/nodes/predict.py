"""Writing every node's label with a calibrated confidence, and the known labels in doubt."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints
from graphchorus.evaluation.decisions import f1_threshold
from graphchorus.graph.graph import TEST, TRAIN, UNUSED, VALID, Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.steps.step import Artifact, Chosen, Inputs, Output, Outputs
from graphchorus.tasks.base.prediction import Prediction


class PredictFromFolds(Prediction):
    """From one fit for each fold of the labels, so that no node's answer rests on its own."""

    rule = "predict_labels"
    answers = Output[Arrays]("probabilities.npz")
    """With what a model needs to work them out on a newer graph: each fold's nodes and classes."""

    graph: Artifact[Graph]
    known: Sequence[Artifact[Arrays]]
    truths: Sequence[Artifact[Arrays]]
    """Of each fold."""
    scores: Chosen[Sequence[Artifact[Arrays]]]
    """Of each fold; and then, where labels have times, of each fold on the present graph."""
    uses_features: Mapping[str, bool]

    def fold_scores(self, inputs: Inputs, present: bool = False) -> tuple[list[Floats], list[Ints]]:
        """Each fold's scores in the graph's order of classes, and the nodes that it held out."""
        truths = list(map(inputs.load, self.truths))
        saved = self.scores.of_winner(inputs)
        results = map(inputs.load, saved[-len(truths) :] if present else saved[: len(truths)])
        scores = [
            in_graph_order(r["scores"], t["columns"]) for r, t in zip(results, truths, strict=True)
        ]
        return scores, [truth["test_nodes"] for truth in truths]

    def fold_answers(self, inputs: Inputs, n_nodes: int) -> Arrays:
        truths = list(map(inputs.load, self.truths))
        known = [KnownLabels.from_arrays(inputs.load(each)) for each in self.known]
        parts = np.full((len(truths), n_nodes), UNUSED, np.int8)
        for part, own, truth in zip(parts, known, truths, strict=True):
            part[own.train.nodes], part[own.valid.nodes] = TRAIN, VALID
            part[truth["test_nodes"]] = TEST
        return {
            "parts": parts,
            "columns": np.array([truth["columns"] for truth in truths]),
            "multi_label": np.array([own.multi_label for own in known]),
        }


class PredictLabels(PredictFromFolds):
    tables: ClassVar = {
        "predicted_labels": "Surest new labels",
        "disputed_labels": "Known labels in doubt",
    }

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.evaluation import calibration
        from graphchorus.tasks.nodes.tables import disputed_labels, micro_f1, predicted_labels

        graph, choice = inputs.load(self.graph), inputs.load(self.scores.choice)
        assert graph.labels is not None
        scores, held_out = self.fold_scores(inputs)
        nodes, several = np.concatenate(held_out), graph.multi_label
        unseen = calibration.out_of_fold(scores, held_out)
        calibrate = calibration.fit_calibration(unseen, graph.labels[nodes], several)
        probabilities = calibration.cross_fitted_probabilities(scores, held_out, calibrate)
        # The known nodes' probabilities are out of fold, so they serve as validation data.
        threshold = f1_threshold(probabilities[nodes], graph.labels[nodes]) if several else None
        present, _ = self.fold_scores(inputs, present=True)
        probabilities = calibration.cross_fitted_probabilities(present, held_out, calibrate)
        uses_features = self.uses_features[choice["winner"]]
        table = predicted_labels(graph, probabilities, uses_features, threshold)
        answers = {
            "probabilities": probabilities,
            "calibration": np.array(calibrate[:2]),
            "threshold": np.array([threshold] if several else []),
            **self.fold_answers(inputs, graph.n_nodes),
        }
        disputed, known = disputed_labels(table), table[table["known_label"] != ""]
        exact = (known["label"] == known["known_label"]).mean()
        right = (
            f"{exact:.0%} of the {len(known):,} known ones right, where always guessing the "
            f"commonest class gets {graph.labels.sum(axis=0).max() / len(known):.0%}"
        )
        if graph.multi_label:
            sizes = graph.labels.sum(axis=0)
            right = (
                f"a micro_f1 of {micro_f1(known):.1%} on the {len(known):,} known nodes, where "
                "always guessing the commonest class gets "
                f"{2 * sizes.max() / (sizes.sum() + len(known)):.1%}"
            )
        notes = [
            f"`predicted_labels.csv` labels all {len(table):,} nodes by {choice['winner']}: "
            f"{choice['reason']}.",
            f"`disputed_labels.csv` lists {len(disputed):,} that it confidently disputes.",
        ]
        tables = {"predicted_labels": table, "disputed_labels": disputed}
        outlook = f"Without seeing a node's own label, it got {right}."
        outputs = self.outputs_of(choice | {"notes": notes, "outlook": outlook}, **tables)
        return {**outputs, self.answers: answers}


def in_graph_order(own: Floats, columns: Ints) -> Floats:
    """A fold's scores in the graph's order of classes; a class that it never saw gets 0."""
    scores = np.zeros((len(own), len(columns)), np.float32)
    scores[:, columns[: own.shape[1]]] = own
    return scores
