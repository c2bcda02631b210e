"""Label metrics, from class scores and the true classes."""

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from graphchorus.arrays import Bools, Floats


def label_metric(metric: str, truth: Bools, scores: Floats, rng: np.random.Generator) -> float:
    """One metric over nodes × classes. `truth` may have more classes than the method knew of."""
    scores = np.pad(scores, [(0, 0), (0, truth.shape[1] - scores.shape[1])], constant_values=-1)
    if metric == "auc":
        mixed = np.flatnonzero(truth.any(axis=0) & ~truth.all(axis=0))
        areas = [roc_auc_score(truth[:, c], scores[:, c]) for c in mixed]
        return float(np.mean(areas)) if areas else np.nan
    predicted = class_ranks(scores, rng) == 0
    if metric == "accuracy":
        return float(np.mean((predicted == truth).all(axis=1)))
    # Classes that are neither present nor predicted have no F1, and stay out of the mean.
    average = metric.removesuffix("_f1")
    return float(f1_score(truth, predicted, average=average, zero_division=np.nan))


def class_ranks(scores: Floats, rng: np.random.Generator) -> np.ndarray:
    """Each class's place in its row, from 0 for the best; chance breaks ties, not class order."""
    return np.lexsort([rng.random(scores.shape), -scores]).argsort(axis=1)
