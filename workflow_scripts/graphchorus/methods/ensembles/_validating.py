"""What the combiners of link scorers share: validation pairs, their folds, and one scale."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.common.seeding import scrambled
from graphchorus.evaluation.top_lists import LISTED, discounts, ranks_by_source
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Objective

FOLDS, KNOTS = 5, 64
HALF_MERIT_AT = 300
"""The rank in a list at which a link counts half as much as at its top."""


class Checked(NamedTuple):
    """The validation pairs."""

    pairs: Pairs
    linked: Bools
    rivals: Ints
    """Where the split lists negatives for each link: its row, and then theirs or −1."""

    @classmethod
    def of(cls, inputs: Mapping[str, Arrays]) -> Self:
        pairs, labels = inputs["pairs"]["pairs"], inputs["labels"]
        linked, rivals = np.isin(np.arange(len(pairs)), labels["positives"]), np.empty((0, 0), int)
        if "negatives" in labels and labels["negatives"].ndim == 2:
            rivals = np.column_stack([labels["positives"], labels["negatives"]])
        return cls(pairs, linked, rivals)

    def only(self, rows: Ints) -> Self:
        numbers = np.full(len(self.pairs) + 1, -1)
        numbers[rows] = np.arange(len(rows))
        rivals = numbers[self.rivals]
        return type(self)(
            self.pairs[rows], self.linked[rows], rivals[rivals[:, :1].min(1, initial=0) >= 0]
        )

    def merits(self, graph: Graph, scores: Floats, objective: Objective) -> Floats:
        """Scorers × links: how high each ranks each link.

        Their mean is the AUC or, where each link has its own negatives, the mean reciprocal rank.
        For `top`, a link counts by its rank in the list: on a two-mode graph, its source's own.
        """
        return np.array([self._merits(graph, own, objective) for own in scores])

    def _merits(self, graph: Graph, scores: Floats, objective: Objective) -> Floats:
        if self.rivals.size:
            table = np.append(scores, -np.inf)[self.rivals]
            return np.asarray(1 / (0.5 + (np.sign(table - table[:, :1]) + 1).sum(axis=1) / 2))
        if objective == "top" and graph.sides is not None:
            ranks = ranks_by_source(self.pairs[:, 0], scores)[self.linked]
            return np.asarray(discounts(ranks) * (ranks < LISTED))
        others = np.sort(scores[~self.linked])
        below = sum(
            np.searchsorted(others, scores[self.linked], side) for side in ("left", "right")
        )
        if objective == "top":
            return np.asarray(HALF_MERIT_AT / (HALF_MERIT_AT + len(others) - below / 2))
        return np.asarray(below / 2 / max(len(others), 1))


def folds_of(graph: Graph, pairs: Pairs) -> Ints:
    """A fold that depends on the pair alone."""
    return np.asarray((scrambled(graph.encode(pairs)) >> np.uint64(40)) % FOLDS, np.int64)


def common_scale(reference: Floats) -> Floats:
    """Two rows: some quantiles of the reference scores, and the log-odds of their ranks."""
    ordered = np.sort(reference.astype(np.float64)) if len(reference) else np.zeros(1)
    count = len(ordered)
    # The few most extreme scores would be too noisy a landmark.
    reach = np.log(max(count / 10, 2))
    knots = ordered[(expit(np.linspace(-reach, reach, KNOTS)) * count).astype(int)]
    below, up_to = (np.searchsorted(ordered, knots, side) for side in ("left", "right"))
    rank = (below + up_to) / (2 * count)
    return np.array([knots, np.log(rank / (1 - rank))])


def on_scale(scores: Floats, scale: Floats) -> Floats:
    """The scores in the same order, ties included: beyond the outer knots they rise slowly."""
    knots, levels = scale
    beyond = scores - np.clip(scores, knots[0], knots[-1])
    unit = (knots[-1] - knots[0]) / (levels[-1] - levels[0]) if knots[-1] > knots[0] else 1
    return np.asarray(np.interp(scores, knots, levels) + np.arcsinh(beyond / unit))
