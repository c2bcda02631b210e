"""Choosing among candidates on validation labels, without marking one's own work."""

from collections.abc import Sequence

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.graph.labels import Labelled

FOLDS = 5


def choose_on_validation(
    candidates: Sequence[Floats], valid: Labelled, rng: np.random.Generator
) -> tuple[int, Floats]:
    """The index and the class scores of the most accurate candidate; the first wins ties.

    A validation node's own row comes from the candidate that the other folds choose, so its
    label has no part in its score.
    """
    rows = np.arange(len(valid))
    own = np.array([each[valid.nodes] for each in candidates])
    if valid.numeric:
        right = -((own[..., 0] - valid.values) ** 2)
    else:
        right = valid.membership[rows, own.argmax(axis=2)]
    winner = int(right.sum(axis=1).argmax())
    scores = candidates[winner].copy()
    folds = rng.permutation(rows) % FOLDS
    for fold in range(FOLDS):
        nodes = valid.nodes[folds == fold]
        scores[nodes] = candidates[right[:, folds != fold].sum(axis=1).argmax()][nodes]
    return winner, scores
