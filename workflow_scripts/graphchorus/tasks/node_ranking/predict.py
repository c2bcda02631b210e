"""Listing the likeliest further members, each with its chance of being one."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.common.seeding import generator
from graphchorus.evaluation.rankings import best_f1_threshold, hit_curve
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.steps.step import Artifact, Inputs, Outputs
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.node_ranking.lists import held_out_lists
from graphchorus.tasks.nodes.predict import PredictFromFolds, PredictLabels

BACKTESTED = 300
"""Of each of several classes, the rows whose hits are counted."""


class RankNodes(PredictFromFolds):
    """With known negatives, a node's chance is its calibrated probability."""

    tables: ClassVar = {"ranked_nodes": "Likeliest further members"}

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.evaluation import calibration

        graph, (scores, held_out) = inputs.load(self.graph), self.fold_scores(inputs)
        assert graph.labels is not None
        nodes, sought = np.concatenate(held_out), graph.sought
        unseen, truth = calibration.out_of_fold(scores, held_out), graph.labels[nodes][:, sought]
        # A temperature alone would pull a rare class towards even odds.
        calibrate = calibration.fit_calibration(unseen[:, sought], truth, multi_label=True)
        chances = calibration.cross_fitted_probabilities(scores, held_out, calibrate)
        threshold = best_f1_threshold(truth[:, 0], chances[nodes, sought[0]])
        present, _ = self.fold_scores(inputs, present=True)
        chances = calibration.cross_fitted_probabilities(present, held_out, calibrate)
        answers = {
            "probabilities": chances,
            "calibration": np.array(calibrate[:2]),
            "threshold": np.array([threshold]),
            **self.fold_answers(inputs, graph.n_nodes),
        }
        meaning = "is calibrated on the known labels, so it holds for nodes that are like those"
        return self.ranked(inputs, chances, answers, truth.mean(), meaning)

    def ranked(
        self, inputs: Inputs, scores: Floats, answers: Arrays, base_rate: float, meaning: str
    ) -> Outputs:
        from graphchorus.tasks.node_ranking.tables import Ranking

        graph, choice = inputs.load(self.graph), inputs.load(self.scores.choice)
        uses_features = self.uses_features[choice["winner"]]
        ranking = Ranking(graph, graph.sought, scores, uses_features, answers.get("curve"))
        expected = ranking.outlook(table := ranking.table(), base_rate)
        notes = [
            f"`ranked_nodes.csv` ranks the nodes by {choice['winner']}: {choice['reason']}.",
            f"{expected} `hit_chance` {meaning}.",
        ]
        outputs = self.outputs_of(
            choice | {"notes": notes, "outlook": expected}, ranked_nodes=table
        )
        return {**outputs, self.answers: answers}


class RankUnknownNodes(RankNodes):
    """Without negatives, the folds are backtests, and one last fit sees all the members."""

    def run(self, inputs: Inputs) -> Outputs:
        sought, (*backtests, final) = inputs.load(self.graph).sought, self.scores.of_winner(inputs)
        hits, merits, base_rates = [], [], []
        for known, truth, result in zip(self.known, self.truths, backtests, strict=True):
            shown = KnownLabels.from_arrays(inputs.load(known))
            table = np.asfortranarray(inputs.load(result)["scores"])
            for each in held_out_lists(shown, inputs.load(truth), "test", sought):
                scores = each.scores(table)
                shuffled = generator(0, "ties").permutation(len(scores))
                order = shuffled[np.argsort(-scores[shuffled], kind="stable")]
                order = order[: BACKTESTED if len(sought) > 1 else None]
                hits.append(each.member[order])
                # One class has too few hits to tell how its scores move when a fold returns.
                merits.append(scores[order] if len(sought) > 1 else -np.arange(len(order)))
                base_rates.append(each.member.sum() / max(len(scores), 1))
        curve = hit_curve(np.concatenate(hits), np.concatenate(merits, dtype=np.float64))
        meaning = (
            "is how often such a row was a hidden member when a fifth of the known ones was "
            "hidden. It understates where more are missing, and overstates where fewer are, or "
            "where the missing ones are unlike the known"
        )
        scores = inputs.load(final)["scores"]
        return self.ranked(inputs, scores, {"curve": curve}, float(np.mean(base_rates)), meaning)


class LabelByThreshold(Prediction):
    """The tables of `nodes`, for two classes."""

    rule = "predict_labels"
    tables: ClassVar = PredictLabels.tables | {"predicted_labels": ""}

    graph: Artifact[Graph]
    answers: Artifact[Arrays]
    choice: Artifact[dict[str, Any]]
    uses_features: Mapping[str, bool]

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.tasks.node_ranking.tables import Ranking
        from graphchorus.tasks.nodes.tables import disputed_labels

        graph, answers = inputs.load(self.graph), inputs.load(self.answers)
        uses_features = self.uses_features[inputs.load(self.choice)["winner"]]
        (threshold,), name = answers["threshold"], graph.classes[graph.sought[0]]
        ranking = Ranking(graph, graph.sought, answers["probabilities"], uses_features)
        disputed = disputed_labels(table := ranking.labels(threshold))
        note = (
            f"`predicted_labels.csv` says {name!r} for {(table['label'] == name).sum():,} nodes: "
            f"those above a chance of {threshold:.1%}, which has the best F1 on the known labels "
            f"out of fold. `disputed_labels.csv` lists {len(disputed):,} that it disputes."
        )
        return self.outputs_of({"notes": [note]}, predicted_labels=table, disputed_labels=disputed)
