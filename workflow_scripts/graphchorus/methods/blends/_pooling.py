"""Weighing several opinions of each node's classes by how well they foretold some known ones."""

from typing import NamedTuple

import numpy as np

from graphchorus.arrays import Floats
from graphchorus.methods.linear import descend, losses, probabilities

FLOOR = 1e-4
WEIGHT_SPREAD = 0.15
BIAS_SPREAD = 0.3
SHARP = 1.0
FALL = 1.0


class Pool(NamedTuple):
    """The logits Σₘ weightₘ opinionₘ + bias."""

    weights: Floats
    bias: Floats

    def logits(self, opinions: Floats) -> Floats:
        return np.asarray(np.tensordot(self.weights, opinions, 1) + self.bias)


def opinion(scores: Floats, multi_label: bool) -> Floats:
    """Probabilities as logits, bounded so that no member can veto a class."""
    z = np.log(scores + FLOOR)
    return np.asarray(
        z - (np.log(1 - scores + FLOOR) if multi_label else z.mean(-1, keepdims=True))
    )


def fit_pool(
    opinions: Floats, truth: Floats, multi_label: bool, centre: Floats, spread: Floats | float
) -> Pool:
    count, _, classes = opinions.shape
    flat = opinions.reshape(count, -1)
    centres = np.concatenate([centre, np.zeros(classes)])
    spreads = np.concatenate([np.broadcast_to(spread, count), np.full(classes, BIAS_SPREAD)])

    def objective(u: Floats) -> tuple[float, Floats]:
        w = centres + spreads * u
        logits = (w[:count] @ flat).reshape(truth.shape) + w[count:]
        errors = probabilities(logits, multi_label) - truth
        slope = np.concatenate([flat @ errors.ravel(), errors.sum(axis=0)])
        return losses(logits, truth, multi_label).sum() + u @ u / 2, spreads * slope + u

    lowest = np.concatenate([-centre / spreads[:count], np.full(classes, -np.inf)])
    w = centres + spreads * descend(objective, np.zeros(len(centres)), lowest)
    return Pool(w[:count].clip(0), w[count:])


def weigh(opinions: Floats, truth: Floats, multi_label: bool) -> Pool:
    alone = [fit_pool(each[None], truth, multi_label, np.ones(1), 1.0) for each in opinions]
    scales = np.array([pool.weights[0] for pool in alone])
    loss = np.array(
        [
            losses(p.logits(z[None]), truth, multi_label)
            for p, z in zip(alone, opinions, strict=True)
        ]
    )
    best = int(loss.sum(axis=1).argmin())
    gaps = loss - loss[best]
    behind = gaps.sum(axis=1) / (np.sqrt(len(truth)) * gaps.std(axis=1) + 1e-9)
    shares = np.exp(-((behind / SHARP) ** 2) / 2)
    pool = fit_pool(
        opinions, truth, multi_label, scales * shares / shares.sum(), WEIGHT_SPREAD * scales + 1e-9
    )
    gain = loss[best] - losses(pool.logits(opinions), truth, multi_label)
    if gain.sum() < FALL * np.sqrt(len(truth)) * gain.std():
        return Pool(scales * (np.arange(len(scales)) == best), alone[best].bias)
    return pool
