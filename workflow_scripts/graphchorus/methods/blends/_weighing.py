"""What the combiners of link scorers share: one scale for all members, and cross-fitting."""

from abc import abstractmethod

import numpy as np

from graphchorus.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.data.facts import Facts
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, LinkCombiner, Objective
from graphchorus.methods.blends._scales import common_scale, on_scale
from graphchorus.methods.costs import Cost
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.seeding import scrambled

FOLDS = 5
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

    def cost(self, facts: Facts) -> Cost:
        pairs = Candidates().count(facts) if self.objective == "top" else facts.edges // 10
        return self.scoring_cost(facts, 2 * pairs)

    def scoring_cost(self, facts: Facts, pairs: int) -> Cost:
        return Cost.for_pairs(facts, 4 * pairs)

    def run(self, network: Network, context: Context) -> Arrays:
        pairs = context.inputs["pairs"]["pairs"]
        linked = np.isin(np.arange(len(pairs)), context.inputs["answers"]["positives"])
        scales = map(common_scale, context.members("scores", "validation_reference"))
        z = np.column_stack([*map(on_scale, context.members("scores", "validation"), scales)])
        by_fold = [weights := self.weigh(z, linked)] * FOLDS
        if not network.has_edges(pairs[linked]).any():
            folds = _folds(network, pairs)
            by_fold = [self.weigh(z[folds != k], linked[folds != k]) for k in range(FOLDS)]
        context.notes["weights"] = weights
        return {
            "weights": weights,
            "weights_by_fold": np.array(by_fold),
            "scales": np.array([*map(common_scale, context.members("scores", "reference"))]),
        }

    def score(self, network: Network, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        folds, total = _folds(network, pairs), np.zeros(len(pairs))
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


def _folds(network: Network, pairs: Pairs) -> Ints:
    """A fold that depends on the pair alone."""
    return np.asarray((scrambled(network.encode(pairs)) >> np.uint64(40)) % FOLDS, np.int64)
