"""Picking among a link scorer's trials."""

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, LinkCombiner
from graphchorus.methods.costs import Cost
from graphchorus.methods.ensembles._validating import (
    FOLDS,
    Checked,
    common_scale,
    folds_of,
    on_scale,
)
from graphchorus.methods.preparations.candidates import Candidates


class TunedLinks(LinkCombiner):
    """The scores of the trial that does best on the validation links, on a scale common to all.

    While those links are hidden they will be asked about, so then each pair is scored by the
    trial that is best without its fold.
    """

    seeded = False

    def cost(self, stats: GraphStats) -> Cost:
        pairs = Candidates().count(stats) if self.objective == "top" else stats.edges // 10
        return self.scoring_cost(stats, 2 * pairs)

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        return Cost.for_pairs(stats, 4 * pairs)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        checked = Checked.of(context.inputs)
        scores = np.array(context.members("scores", "validation"))

        def best(rows: Ints) -> int:
            merits = checked.only(rows).merits(graph, scores[:, rows], self.objective)
            return int(merits.sum(axis=1).argmax())

        by_fold = [winner := best(np.arange(len(checked.pairs)))] * FOLDS
        if not graph.has_edges(checked.pairs[checked.linked]).any():
            folds = folds_of(graph, checked.pairs)
            by_fold = [best(np.flatnonzero(folds != k)) for k in range(FOLDS)]
        context.notes["weights"] = weights = np.eye(len(scores))[winner]
        scales = np.array([*map(common_scale, context.members("scores", "reference"))])
        return {"weights": weights, "winners": np.array(by_fold), "scales": scales}

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        winners, scores = model["winners"][folds_of(graph, pairs)], np.empty(len(pairs))
        for k, own in enumerate(context.members("scores")):
            scores[winners == k] = on_scale(own[winners == k], model["scales"][k])
        return scores
