"""Classifying nodes by logistic regression on their vectors."""

import numpy as np

from graphchorus.common.arrays import Bools, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import choose_on_validation
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import regression
from graphchorus.methods.vectors import unit_rows

INVERSE_PENALTIES = (10.0, 1.0, 100.0)
"""The candidates for C. The first stands where there are no validation labels."""


class LogisticLabels(Classifier):
    """Logistic regression on unit vectors."""

    def cost(self, stats: GraphStats) -> Cost:
        return regression(stats, stats.nodes, stats.training_labels, stats.classes)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        return classify_vectors(context.inputs["embedding"]["vectors"], labels, context)


def classify_vectors(vectors: Floats, labels: KnownLabels, context: Context) -> Floats:
    """Multinomial regression, or one for each class where a row can have several.

    The penalty is chosen on the validation labels.
    """
    z = unit_rows(vectors.astype(np.float64))
    known, membership = z[labels.train.nodes], labels.train.membership

    def scores_with(c: float) -> Floats:
        if not labels.multi_label:
            return _probabilities(z, known, membership, c)
        each = (np.column_stack([~member, member]) for member in membership.T)
        return np.column_stack([_probabilities(z, known, two, c)[:, 1] for two in each])

    tried = INVERSE_PENALTIES if len(labels.valid) else INVERSE_PENALTIES[:1]
    winner, scores = choose_on_validation([*map(scores_with, tried)], labels.valid, context.rng)
    context.notes["C"] = tried[winner]
    return scores


def _probabilities(z: Floats, known: Floats, membership: Bools, inverse_penalty: float) -> Floats:
    from sklearn.linear_model import LogisticRegression

    seen = membership.any(axis=0)
    scores = np.tile(seen.astype(np.float32), (len(z), 1))
    if seen.sum() > 1:
        model = LogisticRegression(C=inverse_penalty, max_iter=1000)
        scores[:, seen] = model.fit(known, membership.argmax(axis=1)).predict_proba(z)
    return scores
