"""Predicting nodes' numbers by ridge regression on their vectors."""

import numpy as np

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Regressor
from graphchorus.methods.choosing import choose_on_validation
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import regression
from graphchorus.methods.heads.logistic_labels import outputs
from graphchorus.methods.linear import ridge
from graphchorus.methods.vectors import unit_rows

PENALTIES = (1.0, 0.1, 10.0)
"""The candidates. The first stands where there are no validation labels."""


class RidgeValues(Regressor):
    """On unit vectors, with the penalty chosen on the validation labels."""

    is_head = True
    rescores = True

    def cost(self, stats: GraphStats) -> Cost:
        return regression(stats, stats.nodes, stats.training_labels, 1)

    def regress(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        vectors, train = context.inputs["embedding"]["vectors"], labels.train
        known = unit_rows(vectors[train.nodes].astype(np.float64))
        weights = [ridge(known, train.values, penalty)[:, None] for penalty in PENALTIES]
        candidates = outputs(vectors, weights)
        winner, scores = choose_on_validation(candidates, labels.valid, context.rng)
        context.notes["penalty"], context.learned["weights"] = PENALTIES[winner], weights[winner]
        return scores[:, 0]

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        return outputs(context.inputs["embedding"]["vectors"], [learned["weights"]])[0]
