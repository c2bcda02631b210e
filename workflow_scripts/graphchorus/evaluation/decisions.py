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
    """The `counts` highest of each row."""
    ties, falling = rng.random(scores.shape), np.sort(-scores, axis=1)
    lowest = np.take_along_axis(falling, counts.clip(1, scores.shape[1])[:, None] - 1, axis=1)
    best = -scores <= lowest
    # Sorting by two keys is many times slower, so it is left to the rows with a tie at the cut.
    tied = np.flatnonzero(best.sum(axis=1) != counts)
    best[tied] = np.lexsort([ties[tied], -scores[tied]]).argsort(axis=1) < counts[tied, None]
    return np.asarray(best)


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
