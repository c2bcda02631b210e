"""Label metrics, from class scores and the true classes."""

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from graphchorus.arrays import Bools, Floats
from graphchorus.evaluation.decisions import best_classes, decide


def label_metric(
    metric: str, truth: Bools, scores: Floats, rng: np.random.Generator, multi_label: bool = False
) -> float:
    """One metric over nodes × classes. `truth` may have more classes than the method knew of."""
    scores = np.pad(scores, [(0, 0), (0, truth.shape[1] - scores.shape[1])], constant_values=-1)
    if metric == "auc":
        mixed = np.flatnonzero(truth.any(axis=0) & ~truth.all(axis=0))
        areas = [roc_auc_score(truth[:, c], scores[:, c]) for c in mixed]
        return float(np.mean(areas)) if areas else np.nan
    if metric.endswith("_given_counts"):
        predicted = best_classes(scores, truth.sum(axis=1), rng)
    else:
        predicted = decide(scores, multi_label, rng)
    if metric == "accuracy":
        return float(np.mean((predicted == truth).all(axis=1)))
    # Classes that are neither present nor predicted have no F1, and stay out of the mean.
    average = metric.partition("_")[0]
    return float(f1_score(truth, predicted, average=average, zero_division=np.nan))
