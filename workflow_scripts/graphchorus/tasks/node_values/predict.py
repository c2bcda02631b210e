"""Writing every node's number with a conformal interval."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints
from graphchorus.evaluation.values import COVERAGE, conformal_margin, value_estimate
from graphchorus.graph.graph import Graph
from graphchorus.graph.value_scale import ValueScale
from graphchorus.steps.step import Inputs, Outputs
from graphchorus.tasks.nodes.holdout import eligible
from graphchorus.tasks.nodes.predict import PredictFromFolds

if TYPE_CHECKING:
    import pandas as pd


class PredictValues(PredictFromFolds):
    tables: ClassVar = {"predicted_values": "Predicted values"}

    def run(self, inputs: Inputs) -> Outputs:
        graph, choice = inputs.load(self.graph), inputs.load(self.scores.choice)
        assert graph.values is not None
        scale = ValueScale.of(graph.values[graph.labelled])
        scores, held_out = self.fold_scores(inputs)
        known = graph.values[labelled := np.sort(np.concatenate(held_out))]
        answers = {
            "scale": np.array(scale),
            "fold_scales": np.array([inputs.load(truth)["scale"] for truth in self.truths]),
            **self.fold_answers(inputs, graph.n_nodes),
        }
        z = cross_fitted_values(scores, held_out, answers)
        answers["margin"] = np.array(conformal_margin(z[labelled] - scale.scaled(known)))
        answers["scaled"] = cross_fitted_values(*self.fold_scores(inputs, present=True), answers)
        uses_features = self.uses_features[choice["winner"]]
        table = predicted_values(graph, answers["scaled"], answers, uses_features)
        error, guessed = (
            value_estimate("mae", known, own).value
            for own in (scale.restored(z[labelled]), np.asarray(np.median(known)))
        )
        typical = " The labels are skewed, so `value` is a typical number, and not a mean."
        notes = [
            f"`predicted_values.csv` has a number for all {len(table):,} nodes by "
            f"{choice['winner']}: {choice['reason']}.{typical * bool(scale.knee)}",
            f"`low` to `high` holds the truth for {COVERAGE:.0%} of the nodes that are like the "
            "known ones.",
        ]
        outlook = (
            f"Without seeing a node's own number, it was off by {error:.4g} on average on the "
            f"{len(known):,} known ones; always guessing their median is off by {guessed:.4g}."
        )
        said = {"notes": notes, "outlook": outlook}
        outputs = self.outputs_of(choice | said, predicted_values=table)
        return {**outputs, self.answers: answers}


def cross_fitted_values(
    scores: Sequence[Floats], held_out: Sequence[Ints], answers: Arrays
) -> Floats:
    """On the scale of all labels: the fit's that did not see a node's own, or the mean of all."""
    scale, folds = ValueScale(*answers["scale"]), zip(scores, answers["fold_scales"], strict=True)
    each = [scale.scaled(ValueScale(*own).restored(z[:, 0])) for z, own in folds]
    mean: Floats = np.mean(each, axis=0)
    for z, nodes in zip(each, held_out, strict=True):
        mean[nodes] = z[nodes]
    return mean


def predicted_values(graph: Graph, z: Floats, answers: Arrays, uses_features: bool) -> pd.DataFrame:
    import pandas as pd

    from graphchorus.tasks.nodes.tables import has_evidence, with_node_columns

    scale, possible = ValueScale(*answers["scale"]), eligible(graph, graph.labelled)
    shifts = {"value": 0, "low": -(margin := float(answers["margin"])), "high": margin}
    columns = {k: np.where(possible, scale.restored(z + s), np.nan) for k, s in shifts.items()}
    table = pd.DataFrame({"id": graph.id_values, **columns, "known_value": graph.values})
    table["no_evidence"] = ~(has_evidence(graph, uses_features) & possible)
    return with_node_columns(table, graph, np.arange(graph.n_nodes))
