"""Weighing node classifiers of any family."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from graphchorus.arrays import Floats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import FOLDS

if TYPE_CHECKING:
    from graphchorus.data.labels import KnownLabels
    from graphchorus.data.network import Network


class LabelChorus(Classifier):
    """A weighted sum of the members' log-probabilities, fitted on the validation labels."""

    rule = "combine_labels"

    def classify(self, network: Network, labels: KnownLabels, context: Context) -> Floats:
        from graphchorus.methods.blends._pooling import opinion, weigh
        from graphchorus.methods.linear import probabilities

        members, valid, several = context.members("scores"), labels.valid, labels.multi_label
        if len(valid) < FOLDS:
            context.notes["weights"] = [1 / len(members)] * len(members)
            return np.asarray(np.mean(members, axis=0))
        opinions = opinion(np.array(members, np.float64), several)
        pool = weigh(opinions[:, valid.nodes], valid.membership, several)
        logits = pool.logits(opinions)
        folds = context.rng.permutation(len(valid)) % FOLDS
        for fold in range(FOLDS):
            hidden, shown = valid.nodes[folds == fold], folds != fold
            others = weigh(opinions[:, valid.nodes[shown]], valid.membership[shown], several)
            logits[hidden] = others.logits(opinions[:, hidden])
        weights = pool.weights + 1e-12
        context.notes["weights"] = (weights / weights.sum()).tolist()
        return probabilities(logits, several)
