"""Label metrics, from class scores and the true classes."""

import numpy as np

from graphchorus.common.arrays import Bools, Floats
from graphchorus.evaluation.decisions import EVEN_ODDS, best_classes, decide
from graphchorus.evaluation.estimates import Estimate, auc, average, f1, mean


def label_estimate(
    metric: str,
    truth: Bools,
    scores: Floats,
    rng: np.random.Generator,
    multi_label: bool = False,
    threshold: Floats | float = EVEN_ODDS,
) -> Estimate:
    """One metric over nodes × classes. `truth` may have more classes than the method knew of."""
    scores, classes = with_every_class(scores, truth), range(truth.shape[1])
    if metric == "auc":
        return average([auc(truth[:, c], scores[:, c]) for c in classes], len(truth))
    if metric.endswith("_given_counts"):
        predicted = best_classes(scores, truth.sum(axis=1), rng)
    else:
        predicted = decide(scores, multi_label, rng, threshold)
    if metric == "accuracy":
        return mean((predicted == truth).all(axis=1))
    hits, claims = predicted & truth, predicted.astype(np.uint8) + truth
    if metric.startswith("micro"):
        return f1(hits.sum(axis=1, dtype=float), claims.sum(axis=1, dtype=float))
    # Classes that are neither present nor predicted have no F1, and stay out of the mean.
    by_class = zip(hits.T.copy(), claims.T.copy(), strict=True)
    return average([f1(a.astype(float), b.astype(float)) for a, b in by_class], len(truth))


def with_every_class(scores: Floats, truth: Bools) -> Floats:
    """The scores, with the classes that the method never saw ranked last."""
    return np.pad(scores, [(0, 0), (0, truth.shape[1] - scores.shape[1])], constant_values=-1)
