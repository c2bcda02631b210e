"""Measuring how early every method lists the held-out members of one split."""

from itertools import product
from typing import Any

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.evaluation.chance import by_chance
from graphchorus.evaluation.details import gains, trade_offs
from graphchorus.evaluation.estimates import Estimate, undefined
from graphchorus.evaluation.noise import sampling_noise
from graphchorus.evaluation.rankings import ranking_estimate
from graphchorus.graph.labels import KnownLabels
from graphchorus.steps.step import Inputs, Outputs
from graphchorus.tasks.node_ranking.lists import HeldOutList, held_out_lists
from graphchorus.tasks.nodes.evaluate import EvaluateLabels


class EvaluateRanking(EvaluateLabels):
    """Its `graph` has the labels, which say what is sought."""

    def run(self, inputs: Inputs) -> Outputs:
        graph, truth = inputs.load(self.graph), inputs.load(self.truth)
        known, sought = KnownLabels.from_arrays(inputs.load(self.known)), graph.sought
        lists = {
            part: [each for each in held_out_lists(known, truth, part, sought) if each.member.any()]
            for part in ("valid", "test")
        }
        tests, parts = lists["test"], ("valid", "test") if lists["valid"] else ("test",)
        estimates, of_the_list, found = {}, {}, {}
        for method in self.methods:
            scores = np.asfortranarray(inputs.load(self.scores[method])["scores"])
            if tests:
                of_the_list[method] = tests[0].scores(scores)
                curves = [gains(each.member, each.scores(scores)) for each in tests]
                found[method] = np.mean(curves, axis=0).round(4)
            for metric, part in product(self.metrics, parts):
                estimates[method, part, metric] = _mean_over(lists[part], metric, scores)
        cells = (each.nodes[each.member] + each.column * graph.n_nodes for each in tests)
        members = np.concatenate([np.empty(0, np.int64), *cells])
        guessing = [by_chance("ap", e.member.sum(), e.nodes[~e.member]) for e in tests]
        details: dict[str, Any] = {"gains": found} if tests else {}
        if len(sought) == len(tests) == 1:
            details |= trade_offs(tests[0].member, of_the_list)
            details["sought"] = graph.classes[sought[0]]
        measured = {
            "rows": [(*key, estimate.value) for key, estimate in estimates.items()],
            "noise": {
                metric: sampling_noise(
                    (estimates[method, "test", metric].influence for method in self.methods),
                    members,
                    top=len(members),
                )
                for metric in self.metrics
            },
            "details": details,
            "guessing": {"ap": np.nan_to_num(guessing, nan=1).mean()} if tests else {},
        }
        split = {"tested": len(members), "unit": "member", "notes": []}
        return {self.measured: measured | self.fitting_notes(inputs) | split}


def _mean_over(lists: list[HeldOutList], metric: str, scores: Floats) -> Estimate:
    """A node's influence is summed over its lists, since it may be hard to find in all of them."""
    values, influence = [], np.zeros(len(scores))
    for each in lists:
        value, own = ranking_estimate(metric, each.member, each.scores(scores))
        if not np.isnan(value):
            values.append(value)
            influence[each.nodes] += own
    if not values:
        return undefined(len(scores))
    return Estimate(float(np.mean(values)), influence / len(values))
