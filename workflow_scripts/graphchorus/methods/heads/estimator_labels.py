"""Classifying nodes by any scikit-learn classifier on their vectors; or by a regressor."""

from typing import Any

import numpy as np
from scipy.special import expit, softmax

from graphchorus.common.arrays import Arrays, Bools, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import regression
from graphchorus.methods.heads.settings import Estimator


class EstimatorLabels(Classifier):
    """It keeps its training rows and no pickle, so on a newer graph it is fitted to them again."""

    is_head = True
    takes_numbers = True

    estimator: Estimator

    def modules(self) -> tuple[str, ...]:
        return (*super().modules(), *self.estimator.modules())

    def cost(self, stats: GraphStats) -> Cost:
        return regression(stats, stats.nodes, 3 * stats.training_labels, stats.classes)

    def vectors(self, graph: Graph, context: Context) -> Floats:
        return context.inputs["embedding"]["vectors"]

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        x, seed = self.vectors(graph, context)[labels.train.nodes], context.rng.integers(2**31)
        context.learned.update(x=x, membership=labels.train.membership, seed=seed)
        return self.reclassify(graph, labels, context.learned, context)

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        z, membership = self.vectors(graph, context), learned["membership"]
        if labels.numeric:
            with self.estimator.explained():
                built = self.estimator.build(int(learned["seed"]))
                return np.reshape(built.fit(learned["x"], membership[:, 0]).predict(z), (-1, 1))
        return self.scores_of(z, learned, labels.multi_label)

    def scores_of(self, z: Floats, learned: Arrays, several: bool) -> Floats:
        membership = learned["membership"]
        if not several:
            return self._scores(z, learned, membership)
        each = (np.column_stack([~member, member]) for member in membership.T)
        return np.column_stack([self._scores(z, learned, two)[:, 1] for two in each])

    def _scores(self, z: Floats, learned: Arrays, membership: Bools) -> Floats:
        seen = membership.any(axis=0)
        scores = np.tile(seen.astype(np.float32), (len(z), 1))
        if seen.sum() > 1:
            classes = membership[:, seen].argmax(axis=1)
            with self.estimator.explained():
                fitted = self.estimator.build(int(learned["seed"])).fit(learned["x"], classes)
                scores[:, seen] = class_scores(fitted, z)
        return scores


def class_scores(fitted: Any, x: Floats) -> Floats:
    """Rows × classes, from the finest output that the classifier has."""
    if hasattr(fitted, "predict_proba"):
        return np.asarray(fitted.predict_proba(x))
    if not hasattr(fitted, "decision_function"):
        return np.asarray(fitted.predict(x)[:, None] == fitted.classes_, np.float32)
    z = fitted.decision_function(x)
    return np.asarray(softmax(z, axis=1) if z.ndim > 1 else expit(np.column_stack([-z, z])))
