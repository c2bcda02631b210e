"""Simulated studies, in which the truth is known, for the tests and the benchmark."""

import numpy as np

from graphchorus.evaluation.estimates import auc, mean
from graphchorus.evaluation.noise import sampling_noise
from graphchorus.evaluation.paired import LEVEL, contrasts

STUDIES, METHODS = 400, 4
# The level, and two standard errors of a share of this many studies.
ALLOWED = LEVEL + 2 * np.sqrt(LEVEL * (1 - LEVEL) / STUDIES)
REGIMES = {
    "one seed": {"seeds": 1},
    "one seed and ten items": {"seeds": 1, "tested": 10},
    "two overlapping splits": {"seeds": 2, "wobble": 0.05},
    "three overlapping splits": {"seeds": 3, "wobble": 0.05},
    "ten overlapping splits": {"seeds": 10, "pool": 500},
    "a fixed test set": {"seeds": 10, "pool": 200, "wobble": 0.05},
    "a fixed test set and unstable training": {"seeds": 5, "pool": 200, "wobble": 0.3},
}


def label_study(rng, lead, seeds, pool=2000, tested=200, wobble=0):
    """Each method is right on an item by its luck with that item, and by the luck of its fit."""
    skill = 0.8 + lead * (np.arange(METHODS) == 0)[:, None]
    luck = 0.7 * rng.normal(size=pool) + 0.6 * rng.normal(size=(METHODS, pool))
    scores, noises = [], []
    for _ in range(seeds):
        items = rng.permutation(pool)[:tested]
        fit = wobble * rng.normal(size=(METHODS, 1)) + 0.3 * rng.normal(size=(METHODS, tested))
        values, influences = zip(*map(mean, skill + luck[:, items] + fit > 0), strict=True)
        scores.append(values)
        noises.append(sampling_noise(influences, items))
    return contrasts(np.array(scores), noises)


def link_study(rng, lead, knows_the_ends=True):
    """One test set of 300 links among 60 nodes. Each method is luckier with some nodes' links."""
    ends, linked = rng.integers(30, size=(600, 2)) + np.array([0, 30]), np.arange(600) < 300
    skill = 1 + lead * (np.arange(METHODS) == 0)[:, None]
    luck = 0.5 * rng.normal(size=(METHODS, 60))[:, ends].sum(axis=2)
    scores = rng.normal(size=(METHODS, 600)) + linked * (skill + luck)
    values, influences = zip(*(auc(linked, own) for own in scores), strict=True)
    noise = sampling_noise(influences, np.arange(300), ends if knows_the_ends else None)
    return contrasts(np.array([values]), [noise])


def false_claims(study, **regime):
    """The share of studies of equal methods in which any pair is said to differ."""
    rng, pairs = np.random.default_rng(0), np.triu_indices(METHODS, 1)
    return np.mean([(study(rng, 0, **regime).p_holm[pairs] < LEVEL).any() for _ in range(STUDIES)])
