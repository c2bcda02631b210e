"""Weighing predictors of numbers."""

import numpy as np

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Regressor
from graphchorus.methods.choosing import FOLDS
from graphchorus.methods.classifiers._costs import of_tables
from graphchorus.methods.costs import Cost

FEWEST_NODES = 3
"""With fewer validation labels than this, the members count alike."""
WEIGHT_SPREAD = 0.15
"""The prior's standard deviation of a member's weight."""


class ValueChorus(Regressor):
    """A sum of the members' predictions, with weights that cannot be negative (Breiman, 1996).

    They are fitted on the validation labels, and a validation node's row on the other folds' alone.
    """

    rule = "combine_labels"

    def cost(self, stats: GraphStats) -> Cost:
        return of_tables(stats, 10, 20)

    def regress(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        members, valid = np.hstack(context.members("scores"), dtype=np.float64), labels.valid
        x, y = members[valid.nodes], valid.values
        context.learned["weights"] = weights = _weights(x, y)
        shares = weights + (not weights.any())
        context.notes["weights"] = (shares / shares.sum()).tolist()
        predicted, folds = members @ weights, context.rng.permutation(len(valid)) % FOLDS
        for hidden in folds == np.arange(FOLDS)[:, None]:
            predicted[valid.nodes[hidden]] = x[hidden] @ _weights(x[~hidden], y[~hidden])
        return np.asarray(predicted)

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        return np.asarray(np.hstack(context.members("scores")) @ learned["weights"][:, None])


def _weights(x: Floats, y: Floats) -> Floats:
    """Under a normal prior around equal shares for the members that keep up with the best."""
    from scipy.optimize import nnls

    if len(y) < FEWEST_NODES:
        return np.full(x.shape[1], 1 / x.shape[1])
    errors = (x - y[:, None]) ** 2
    best = errors[:, errors.sum(axis=0).argmin()]
    gaps = errors - best[:, None]
    lags = gaps.mean(axis=0) / (gaps.std(axis=0) / np.sqrt(len(y)) + 1e-12)
    shares, pull = np.exp(-(lags**2) / 4), np.sqrt(best.mean() + 1e-12) / WEIGHT_SPREAD
    rows = np.vstack([x, pull * np.eye(len(shares))])
    return np.asarray(nnls(rows, np.append(y, pull * shares / shares.sum()))[0])
