"""Classifying nodes by logistic regression on their vectors."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from graphchorus.arrays import Floats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import choose_on_validation
from graphchorus.methods.vectors import unit_rows

if TYPE_CHECKING:
    from graphchorus.data.labels import KnownLabels, Labelled
    from graphchorus.data.network import Network

INVERSE_PENALTIES = (10.0, 1.0, 100.0)
"""The candidates for C. The first stands where there are no validation labels."""


class LogisticLabels(Classifier):
    """Multinomial logistic regression on unit vectors, its penalty chosen on validation labels."""

    def classify(self, network: Network, labels: KnownLabels, context: Context) -> Floats:
        z = unit_rows(context.inputs["embedding"]["vectors"].astype(np.float64))
        tried = INVERSE_PENALTIES if len(labels.valid) else INVERSE_PENALTIES[:1]
        candidates = [_probabilities(z, labels.train, c) for c in tried]
        winner, scores = choose_on_validation(candidates, labels.valid, context.rng)
        context.notes["C"] = tried[winner]
        return scores


def _probabilities(z: Floats, train: Labelled, inverse_penalty: float) -> Floats:
    from sklearn.linear_model import LogisticRegression

    seen = train.membership.any(axis=0)
    scores = np.tile(seen.astype(np.float64), (len(z), 1))
    if seen.sum() > 1:
        model = LogisticRegression(C=inverse_penalty, max_iter=1000)
        scores[:, seen] = model.fit(z[train.nodes], train.classes).predict_proba(z)
    return scores
