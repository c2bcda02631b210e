"""Classifying nodes as if there were no graph."""

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.features import own_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import choose_on_validation
from graphchorus.methods.classifiers._costs import of_tables
from graphchorus.methods.costs import Cost
from graphchorus.methods.linear import descend, losses, probabilities, ridge

PENALTIES = (0.1, 1.0, 0.01)
"""The candidates. The first stands where there are no validation labels."""


class FeaturesOnly(Classifier):
    """The control without edges: logistic or ridge regression on each node's own features.

    A method that does not beat it has gained nothing from the graph. The L2 penalty is chosen on
    the validation labels.
    """

    uses = frozenset({"labels", "optional features"})
    control = True
    rescores = True
    takes_numbers = True

    def obstacle(self, stats: GraphStats) -> str | None:
        return None if stats.features else "needs node features (the key `nodes` brings them)"

    def cost(self, stats: GraphStats) -> Cost:
        if is_large(stats):
            fits = (
                stats.training_labels
                * stats.classes
                * (1 + stats.feature_entries / stats.nodes / 20)
            )
            reading = stats.feature_entries / 25_000, stats.feature_entries / 8e6 + fits / 4e5
            return of_tables(stats, 10, 50).plus(*reading)
        per_class = 2 * stats.feature_entries + 40 * stats.labelled_nodes + 100 * stats.features
        mem_mb = stats.classes * (stats.nodes + 4 * stats.features) / 16_000
        return Cost.for_size(stats).plus(mem_mb, 200 * stats.classes * per_class / 1e9)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        x = _with_intercept(graph)
        tried = PENALTIES if len(labels.valid) else PENALTIES[:1]
        weights = [regress(x, labels.train, penalty) for penalty in tried]
        candidates = [_scores(x @ each, labels) for each in weights]
        winner, scores = choose_on_validation(candidates, labels.valid, context.rng)
        context.notes["penalty"], context.learned["weights"] = tried[winner], weights[winner]
        return scores

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        return _scores(_with_intercept(graph) @ learned["weights"], labels)


def _scores(logits: Floats, labels: KnownLabels) -> Floats:
    return logits if labels.numeric else probabilities(logits, labels.multi_label)


def _with_intercept(graph: Graph) -> sparse.csr_array:
    return sparse.hstack([own_features(graph), np.ones((graph.n_nodes, 1))], "csr")


def regress(x: sparse.csr_array, train: Labelled, penalty: float) -> Floats:
    """The weights W that minimise the loss + penalty × ‖W‖² / 2."""
    known, truth = x[train.nodes], train.membership
    if train.numeric:
        return ridge(known[:, :-1], train.values, penalty)[:, None]
    shape = x.shape[1], truth.shape[1]

    def objective(flat: Floats) -> tuple[float, Floats]:
        logits = known @ flat.reshape(shape)
        errors = probabilities(logits, train.multi_label) - truth
        loss = losses(logits, truth, train.multi_label).sum() + penalty / 2 * flat @ flat
        return loss, (known.T @ errors).ravel() + penalty * flat

    return descend(objective, np.zeros(shape).ravel()).reshape(shape)
