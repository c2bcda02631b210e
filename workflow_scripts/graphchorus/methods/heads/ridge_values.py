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
from graphchorus.methods.linear import ridge
from graphchorus.methods.vectors import unit_rows

PENALTIES = (1.0, 0.1, 10.0)
"""The candidates. The first stands where there are no validation labels."""


class RidgeValues(Regressor):
    """On unit vectors, with the penalty chosen on the validation labels."""

    is_head = True

    def cost(self, stats: GraphStats) -> Cost:
        return regression(stats, stats.nodes, stats.training_labels, 1)

    def regress(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        z, train = _vectors(context), labels.train
        weights = [ridge(z[train.nodes], train.values, penalty)[:, None] for penalty in PENALTIES]
        candidates = [z @ w[:-1] + w[-1] for w in weights]
        winner, scores = choose_on_validation(candidates, labels.valid, context.rng)
        context.notes["penalty"], context.learned["weights"] = PENALTIES[winner], weights[winner]
        return scores[:, 0]

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        return np.asarray(_vectors(context) @ learned["weights"][:-1] + learned["weights"][-1])


def _vectors(context: Context) -> Floats:
    return unit_rows(context.inputs["embedding"]["vectors"].astype(np.float64))
