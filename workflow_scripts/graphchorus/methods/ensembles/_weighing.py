"""What the combiners of link scorers share: one scale for all members, and cross-fitting."""

from abc import abstractmethod

import numpy as np
from scipy.special import expit

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.common.seeding import scrambled
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, LinkCombiner, Objective
from graphchorus.methods.costs import Cost
from graphchorus.methods.preparations.candidates import Candidates

FOLDS, KNOTS = 5, 64
HALF_MERIT_AT = 300
"""The rank in a list at which a link counts half as much as at its top."""


class WeightedMembers(LinkCombiner):
    """s(u, v) = Σₖ wₖ zₖ(u, v), where zₖ is member k's score on a scale common to all.

    While the validation links are hidden they will be asked about, so then each pair is scored
    with weights that were fitted without its fold.
    """

    seeded = False

    @abstractmethod
    def weigh(self, z: Floats, linked: Bools) -> Floats:
        """The members' weights, which add up to 1, from validation pairs × members."""

    def cost(self, stats: GraphStats) -> Cost:
        pairs = Candidates().count(stats) if self.objective == "top" else stats.edges // 10
        return self.scoring_cost(stats, 2 * pairs)

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        return Cost.for_pairs(stats, 4 * pairs)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        pairs = context.inputs["pairs"]["pairs"]
        linked = np.isin(np.arange(len(pairs)), context.inputs["labels"]["positives"])
        scales = map(common_scale, context.members("scores", "validation_reference"))
        z = np.column_stack([*map(on_scale, context.members("scores", "validation"), scales)])
        by_fold = [weights := self.weigh(z, linked)] * FOLDS
        if not graph.has_edges(pairs[linked]).any():
            folds = _folds(graph, pairs)
            by_fold = [self.weigh(z[folds != k], linked[folds != k]) for k in range(FOLDS)]
        context.notes["weights"] = weights
        return {
            "weights": weights,
            "weights_by_fold": np.array(by_fold),
            "scales": np.array([*map(common_scale, context.members("scores", "reference"))]),
        }

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        folds, total = _folds(graph, pairs), np.zeros(len(pairs))
        members = zip(context.members("scores"), model["scales"], strict=True)
        for k, (scores, scale) in enumerate(members):
            total += model["weights_by_fold"][folds, k] * on_scale(scores, scale)
        return total


def merits(z: Floats, linked: Bools, objective: Objective) -> Floats:
    """Links × members: how high each member ranks each link. For `auc`, their mean is the AUC."""
    others = np.sort(z[~linked].T)
    places = [
        np.searchsorted(theirs, own, "left") + np.searchsorted(theirs, own, "right")
        for theirs, own in zip(others, z[linked].T, strict=True)
    ]
    beaten = np.column_stack(places) / 2
    if objective == "top":
        return np.asarray(HALF_MERIT_AT / (HALF_MERIT_AT + others.shape[1] - beaten))
    return np.asarray(beaten / max(others.shape[1], 1))


def _folds(graph: Graph, pairs: Pairs) -> Ints:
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
