"""Classifying nodes by logistic regression on their vectors."""

from collections.abc import Sequence

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.size import map_rows
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import choose_on_validation
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._rows import fitted_rows
from graphchorus.methods.heads._sizes import regression
from graphchorus.methods.linear import probabilities
from graphchorus.methods.vectors import unit_rows

INVERSE_PENALTIES = (10.0, 1.0, 100.0)
"""The candidates for C. The first stands where there are no validation labels."""
CERTAIN = 1e30
"""Minus the logit of a class that no training row has."""


class LogisticLabels(Classifier):
    """Logistic regression on unit vectors: multinomial, or for each class where a row has several.

    The penalty is chosen on the validation labels.
    """

    is_head = True
    rescores = True

    def cost(self, stats: GraphStats) -> Cost:
        return regression(stats, stats.nodes, stats.training_labels, stats.classes)

    def vectors(self, graph: Graph, context: Context) -> Floats:
        return context.inputs["embedding"]["vectors"]

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        vectors = self.vectors(graph, context)
        train = fitted_rows(graph, labels.train, context.rng)
        known, membership = unit_rows(vectors[train.nodes].astype(np.float64)), train.membership

        def weights_with(c: float) -> Floats:
            if not labels.multi_label:
                return _weights(known, membership, c)
            each = (np.column_stack([~member, member]) for member in membership.T)
            return np.hstack([np.diff(_weights(known, two, c)) for two in each])

        tried = INVERSE_PENALTIES if len(labels.valid) else INVERSE_PENALTIES[:1]
        weights = [*map(weights_with, tried)]
        candidates = [probabilities(z, labels.multi_label) for z in outputs(vectors, weights)]
        winner, scores = choose_on_validation(candidates, labels.valid, context.rng)
        context.notes["C"], context.learned["weights"] = tried[winner], weights[winner]
        return scores

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        return self.scores_of(self.vectors(graph, context), learned, labels.multi_label)

    def scores_of(self, vectors: Floats, learned: Arrays, several: bool) -> Floats:
        return probabilities(outputs(vectors, [learned["weights"]])[0], several)


def outputs(vectors: Floats, weights: Sequence[Floats]) -> list[Floats]:
    """Of each linear model on the unit vectors. A model's last row holds its intercepts."""

    def of(block: Floats) -> Floats:
        z = unit_rows(block.astype(np.float64))
        return np.hstack([z @ w[:-1] + w[-1] for w in weights])

    return np.hsplit(map_rows(of, vectors), len(weights))


def _weights(known: Floats, membership: Bools, inverse_penalty: float) -> Floats:
    """Dimensions × classes, and the intercepts in a last row."""
    from sklearn.linear_model import LogisticRegression

    seen = np.flatnonzero(membership.any(axis=0))
    weights = np.zeros((known.shape[1] + 1, membership.shape[1]))
    weights[-1, ~membership.any(axis=0)] = -CERTAIN
    if len(seen) > 1:
        model = LogisticRegression(C=inverse_penalty, max_iter=1000)
        model.fit(known, membership.argmax(axis=1))
        # Two classes get one column, which is the second's.
        weights[:, seen[-len(model.coef_) :]] = np.vstack([model.coef_.T, model.intercept_])
    return weights
