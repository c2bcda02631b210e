"""From class scores to classes. Chance breaks ties, never the order of the classes."""

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.evaluation.estimates import Levels

FOLDS = 5
EVEN_ODDS = 0.5


def decide(
    scores: Floats,
    multi_label: bool,
    rng: np.random.Generator,
    threshold: Floats | float = EVEN_ODDS,
) -> Bools:
    """Each row's best class and, if it can have several, all above the row's threshold."""
    further = multi_label & (scores > np.reshape(threshold, (-1, 1)))
    return best_classes(scores, np.ones(len(scores), int), rng) | further


def best_classes(scores: Floats, counts: Ints, rng: np.random.Generator) -> Bools:
    places = np.lexsort([rng.random(scores.shape), -scores]).argsort(axis=1)
    return np.asarray(places < counts[:, None])


def f1_threshold(scores: Floats, truth: Bools) -> float:
    """The threshold with which `decide` has the best micro F1, midway between two scores."""
    if not len(scores) or scores.shape[1] < 2:
        return EVEN_ODDS
    best = np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]
    levels = Levels.of(truth[:, : best.shape[1]][~best], scores[~best].astype(np.float64))
    hits = truth[:, : best.shape[1]][best].sum() + np.append(0, levels.positives.cumsum())
    claims = len(scores) + np.append(0, (levels.positives + levels.negatives).cumsum())
    place = np.argmax(hits / (claims + truth.sum()))
    return float(np.concatenate([[1], levels.scores, [0]])[place : place + 2].mean())


def out_of_fold_thresholds(scores: Floats, truth: Bools) -> Floats:
    """For each row, the threshold that the other folds choose."""
    folds = np.arange(len(scores)) % FOLDS
    chosen = [f1_threshold(scores[folds != k], truth[folds != k]) for k in range(FOLDS)]
    return np.asarray(np.array(chosen)[folds])
