"""Weighing several classifiers' logits by how well they predict some known classes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.graph.labels import Labelled
from graphchorus.methods.linear import descend, losses, probabilities

FLOOR = 1e-3
WEIGHT_SPREAD, BIAS_SPREAD = 0.1, 0.3
"""The prior's standard deviations: of a member's share of the pool, and of a class's bias."""
TOLERANCE = 1.5
"""A member's prior share falls off, as a bell curve this wide, with its lag in standard errors."""


def bounded_logits(scores: Floats, multi_label: bool) -> Floats:
    """Probabilities as logits, bounded so that no member can rule a class out."""
    p = scores.astype(np.float64).clip(0, 1)
    z = np.log(p + FLOOR)
    return np.asarray(z - (np.log(1 - p + FLOOR) if multi_label else z.mean(-1, keepdims=True)))


class Pool(NamedTuple):
    """The logits base + Σₘ weightₘ memberₘ + bias."""

    weights: Floats
    bias: Floats
    losses: Floats
    """The cross-entropy of each node that it was fitted on."""

    def lead_over(self, losses: Floats) -> float:
        """How much less it loses on the same nodes in all, in standard errors of at least 1.

        Without that floor, the slightest refit would lead, as its gains vary just as little.
        """
        gains = losses - self.losses
        return float(gains.sum() / max(np.sqrt(len(gains)) * gains.std(), 1))


@dataclass(frozen=True)
class Stacker:
    """Known nodes, and the logits that the members' are added to."""

    known: Labelled
    base: Floats

    def losses(self, added: Floats) -> Floats:
        return losses(self.base + added, self.known.membership, self.known.multi_label)

    def fit(self, members: Floats, centre: Floats, spread: Floats | float) -> Pool:
        """The likeliest weights, none negative, under a normal prior around `centre`."""
        count, _, classes = members.shape
        flat, truth = members.reshape(count, -1), self.known.membership
        centres = np.append(centre, np.zeros(classes))
        spreads = np.append(np.broadcast_to(spread, count), np.full(classes, BIAS_SPREAD))

        def added(w: Floats) -> Floats:
            return np.asarray((w[:count] @ flat).reshape(truth.shape) + w[count:])

        def objective(u: Floats) -> tuple[float, Floats]:
            logits = added(centres + spreads * u)
            errors = probabilities(self.base + logits, self.known.multi_label) - truth
            slope = np.append(flat @ errors.ravel(), errors.sum(axis=0))
            return self.losses(logits).sum() + u @ u / 2, spreads * slope + u

        lowest = np.append(-centre / spreads[:count], np.full(classes, -np.inf))
        w = centres + spreads * descend(objective, np.zeros(len(centres)), lowest)
        return Pool(w[:count].clip(0), w[count:], self.losses(added(w)))

    def weigh(self, members: Floats) -> Pool:
        """Calibrate each member, then pool them, starting from those that keep up with the best."""
        alone = [self.fit(each[None], np.ones(1), 1) for each in members]
        scales = np.array([pool.weights[0] for pool in alone])
        best = min(alone, key=lambda pool: pool.losses.sum())
        lags = np.array([best.lead_over(pool.losses) for pool in alone])
        shares = np.exp(-((lags / TOLERANCE) ** 2) / 2)
        return self.fit(members, scales * shares / shares.sum(), WEIGHT_SPREAD * scales + 1e-9)
