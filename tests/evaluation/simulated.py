"""Simulated studies, in which the truth is known, for the tests and the benchmark."""

import numpy as np

from graphchorus.evaluation.chance import by_chance, variance_by_chance
from graphchorus.evaluation.estimates import auc, average_precision, mean
from graphchorus.evaluation.links import Scored, link_estimate
from graphchorus.evaluation.noise import Noise, sampling_noise
from graphchorus.evaluation.paired import LEVEL, contrasts

STUDIES, METHODS = 400, 4
FIXED, LARGE = {"pool": 200}, {"pool": 10_000, "tested": 1000}
# Each with the lead in skill at which its power is measured.
REGIMES = {
    "no random fit": (0.45, {"is_random": False}),
    "random splits": (0.45, {"wobble": 0.05}),
    "random splits that overlap by 40%": (0.45, {"pool": 500}),
    "a fixed test set": (0.55, FIXED | {"wobble": 0.05}),
    "a fixed test set, noisy fits": (1.5, FIXED | {"wobble": 0.3}),
    "very noisy fits": (2.4, LARGE | {"wobble": 0.5}),
    "one noisy fit": (1.1, {"wobble": 0.3, "noisy": 1}),
    "one noisy fit, the rest not random": (1.1, {"wobble": 0.3, "noisy": 1, "is_random": False}),
    "two methods": (0.35, {"methods": 2, "wobble": 0.05}),
    "two methods, noisy fits": (1.2, FIXED | {"methods": 2, "wobble": 0.3}),
    "15 methods": (1.1, {"methods": 15, "wobble": 0.05}),
    "15 methods, three noisy fits": (2.4, {"methods": 15, "wobble": 0.3, "noisy": 3}),
}


def allowed(studies=STUDIES):
    """The level, and two standard errors of a share of this many studies."""
    return LEVEL + 2 * np.sqrt(LEVEL * (1 - LEVEL) / studies)


def label_study(
    rng, lead, seeds, methods=METHODS, pool=2000, tested=200, wobble=0, noisy=None, is_random=True
):
    """Each method is right on an item by its luck with that item, and by the luck of its fit.

    The fits of the last `noisy` methods, or of all, `wobble` in skill. The first method leads.
    """
    skill = 0.8 + lead * (np.arange(methods) == 0)[:, None]
    wobbles = wobble * (np.arange(methods)[::-1] < (noisy or methods))
    luck = 0.7 * rng.normal(size=pool) + 0.6 * rng.normal(size=(methods, pool))
    scores, noises = [], []
    for _ in range(seeds):
        items = rng.permutation(pool)[:tested]
        fit = wobbles[:, None] * rng.normal(size=(methods, 1))
        fit = fit + 0.3 * rng.normal(size=(methods, tested))
        values, influences = zip(*map(mean, skill + luck[:, items] + fit > 0), strict=True)
        scores.append(values)
        noises.append(sampling_noise(influences, items))
    return contrasts(np.array(scores), noises, (wobbles > 0) | is_random)


def normal_study(rng, lead, seeds, methods, noisy, ratio, overlap=0.1, is_random=True):
    """Unbounded normal scores and an exact V of 1, which leave the tests no slack.

    The fits of the first `noisy` methods vary `ratio` times as much as their test items do.
    """
    ratios = ratio * (np.arange(methods) < noisy)
    scores = np.sqrt(1 - overlap + ratios) * rng.normal(size=(seeds, methods))
    scores = (scores + overlap**0.5 * rng.normal(size=methods)) / 2**0.5
    scores[:, 0] += lead
    shared = np.arange(10) < 10 * overlap
    sketches = (np.arange(10) + 10 * seed * ~shared for seed in range(1, seeds + 1))
    noises = [Noise(1 - np.eye(methods) / 2, 1000, sketch) for sketch in sketches]
    return contrasts(scores, noises, (ratios > 0) | is_random)


def link_study(rng, lead, knows_the_ends=True):
    """One test set of 300 links among 60 nodes. Each method is luckier with some nodes' links."""
    ends, linked = rng.integers(30, size=(600, 2)) + np.array([0, 30]), np.arange(600) < 300
    skill = 1 + lead * (np.arange(METHODS) == 0)[:, None]
    luck = 0.5 * rng.normal(size=(METHODS, 60))[:, ends].sum(axis=2)
    scores = rng.normal(size=(METHODS, 600)) + linked * (skill + luck)
    values, influences = zip(*(auc(linked, own) for own in scores), strict=True)
    noise = sampling_noise(influences, np.arange(300), ends if knows_the_ends else None)
    return contrasts(np.array([values]), [noise], [False] * METHODS)


def chance_study(rng, lead, metric="auc", fits=1, nodes=100, links=100):
    """One seed of random fits, which score pairs by vectors of their ends, and exact chance."""
    ends = rng.integers(nodes // 2, size=(2 * links, 2)) + np.array([0, nodes // 2])
    linked = np.arange(2 * links) < links
    scores = rng.normal(size=(fits, nodes, 2))[:, ends].sum(axis=2).prod(axis=2) + lead * linked
    measure = {"auc": auc, "ap": average_precision}[metric]
    values, influences = zip(*(measure(linked, own) for own in scores), strict=True)
    values += (by_chance(metric, links, np.arange(links)),)
    noise = sampling_noise([*influences, np.zeros(2 * links)], np.arange(links), ends)
    is_chance = np.arange(fits + 1) == fits
    return contrasts(np.array([values]), [noise], ~is_chance, is_chance)


def ranking_study(rng, lead, metric, fits=1, links=400, floored=True):
    """One seed of random fits, which rank each link among 100 non-edges, and exact chance."""
    rows, is_chance = np.tile(np.arange(100), (links, 1)), np.arange(fits + 1) == fits
    scored = (Scored(rng.random(links) + lead, rng.random(rows.shape)) for _ in range(fits))
    estimates = [link_estimate(metric, "test", {"test": each}) for each in scored]
    influences = [*(each.influence for each in estimates), np.zeros(links)]
    # Every link has the same chances, so one stands for all.
    least = floored * variance_by_chance(metric, 1, rows[:1]) / links
    noise = sampling_noise(influences, np.arange(links)).at_least(least, is_chance)
    values = [*(each.value for each in estimates), by_chance(metric, 1, rows[:1])]
    return contrasts(np.array([values]), [noise], ~is_chance, is_chance)


def false_claims(study, studies=STUDIES, **regime):
    """The share of studies of equal methods in which any pair is said to differ."""
    rng = np.random.default_rng(0)
    found = (study(rng, 0, **regime).p_holm for _ in range(studies))
    return np.mean([np.triu(p < LEVEL, 1).any() for p in found])


def power(study, lead, studies=60, **regime):
    """The share of studies in which the better method beats all the others."""
    rng = np.random.default_rng(1)
    found = (study(rng, lead, **regime) for _ in range(studies))
    return np.mean([((each.p_holm < LEVEL) & (each.mean > 0))[0, 1:].all() for each in found])
