"""Measuring every method's class scores on one split, with the noise of its test items."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints
from graphchorus.common.seeding import generator
from graphchorus.evaluation.corrections import corrections
from graphchorus.evaluation.decisions import EVEN_ODDS, decide, f1_threshold, out_of_fold_thresholds
from graphchorus.evaluation.details import label_details, trade_offs
from graphchorus.evaluation.estimates import Estimate
from graphchorus.evaluation.labels import label_estimate, with_every_class
from graphchorus.evaluation.noise import sampling_noise
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import Labelled
from graphchorus.steps.step import Artifact, Inputs, Outputs
from graphchorus.tasks.base.evaluation import Evaluation


class EvaluateLabels(Evaluation):
    graph: Artifact[Graph]
    known: Artifact[Arrays]
    truth: Artifact[Arrays]
    scores: Mapping[str, Artifact[Arrays]]
    members: Mapping[str, Sequence[str]]
    seed: int
    unit: str

    def scores_of(self, method: str) -> list[Artifact[Any]]:
        return [self.scores[method]]

    def run(self, inputs: Inputs) -> Outputs:
        methods, metrics, seed, unit = self.methods, self.metrics, self.seed, self.unit
        valid = Labelled.from_arrays(inputs.load(self.known), "valid")
        test = Labelled.from_arrays(held_out := inputs.load(self.truth), "test")
        parts = {"valid": valid, "test": test} if len(valid) else {"test": test}
        scores: dict[str, dict[str, Floats]] = {part: {} for part in parts}
        for method in methods:
            saved = inputs.load(self.scores[method])["scores"]
            for part, truth in parts.items():
                scores[part][method] = saved[truth.nodes]

        thresholds: dict[str, dict[str, Any]] = {
            part: dict.fromkeys(methods, EVEN_ODDS) for part in parts
        }
        if test.multi_label and len(valid):
            for method, own in scores["valid"].items():
                thresholds["test"][method] = f1_threshold(own, valid.membership)
                thresholds["valid"][method] = out_of_fold_thresholds(own, valid.membership)

        def predicted(method: str, part: str, ties: np.random.Generator) -> Bools:
            own = with_every_class(scores[part][method], parts[part].membership)
            return decide(own, test.multi_label, ties, thresholds[part][method])

        def estimate(method: str, part: str, metric: str) -> Estimate:
            truth, own, ties = parts[part].membership, scores[part], generator(seed, f"{part} ties")
            if not metric.endswith("corrected"):
                threshold = thresholds[part][method]
                return label_estimate(metric, truth, own[method], ties, test.multi_label, threshold)
            members = [name for name in self.members.get(method, ()) if name in own]
            whole, *others = (predicted(name, part, ties) for name in (method, *members))
            return corrections(metric, truth, whole, others)

        classes = {m: predicted(m, "test", generator(seed, "test ties")) for m in methods}
        keys = [
            (method, part, metric) for method in methods for metric in metrics for part in parts
        ]
        estimates = {key: estimate(*key) for key in keys}
        graph = inputs.load(self.graph)
        ends = graph.edges[test.nodes] if unit == "edge" else None
        degrees = graph.degrees[test.nodes] if ends is None else graph.degrees[ends].min(axis=1)
        measured: dict[str, Any] = {
            "rows": [(*key, estimates[key].value) for key in keys],
            "noise": {
                metric: sampling_noise(
                    (estimates[method, "test", metric].influence for method in methods),
                    test.nodes,
                    ends,
                )
                for metric in metrics
            },
            "details": _details(test, scores["test"], classes, held_out["columns"], degrees),
            "threshold": thresholds["test"] if test.multi_label else {},
        }
        if not test.multi_label:
            commonest = Labelled.from_arrays(inputs.load(self.known), "train").membership.sum(0)
            measured["guessing"] = {"accuracy": test.membership[:, commonest.argmax()].mean()}
        split = {"tested": len(test), "unit": unit, "notes": []}
        return {self.measured: measured | self.fitting_notes(inputs) | split}


def _details(
    test: Labelled,
    scores: Mapping[str, Floats],
    classes: Mapping[str, Bools],
    columns: Ints,
    degrees: Ints,
) -> dict[str, Any]:
    """With the classes in the graph's order, which is the same for every seed."""
    order = np.argsort(columns)
    truth = test.membership[:, order]
    scores = {method: with_every_class(own, truth) for method, own in scores.items()}
    predicted = {method: own[:, order] for method, own in classes.items()}
    details = label_details(truth, predicted, degrees, test.multi_label)
    if len(order) == 2:
        details |= trade_offs(truth[:, 1], {m: own[:, order[1]] for m, own in scores.items()})
    return details
