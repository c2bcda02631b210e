"""What the combiners of link scorers share: one scale for all members, and cross-fitting."""

from abc import abstractmethod

import numpy as np

from graphchorus.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, LinkCombiner
from graphchorus.methods.blends._scales import common_scale, on_scale

FOLDS = 5


class WeightedMembers(LinkCombiner):
    """s(u, v) = Σₖ wₖ zₖ(u, v), where zₖ is member k's score on a scale common to all.

    While the validation links are hidden they will be asked about, so then each pair is scored
    with weights that were fitted without its fold.
    """

    @abstractmethod
    def weigh(self, z: Floats, linked: Bools, rng: np.random.Generator) -> Floats:
        """The members' weights, which add up to 1, from validation pairs × members."""

    def run(self, network: Network, context: Context) -> Arrays:
        pairs = context.inputs["pairs"]["pairs"]
        linked = np.isin(np.arange(len(pairs)), context.inputs["answers"]["positives"])
        scales = map(common_scale, context.members("scores", "validation_reference"))
        z = np.column_stack([*map(on_scale, context.members("scores", "validation"), scales)])
        by_fold = [weights := self.weigh(z, linked, context.rng)] * FOLDS
        if not network.has_edges(pairs[linked]).any():
            others = [_folds(network, pairs) != fold for fold in range(FOLDS)]
            by_fold = [self.weigh(z[rows], linked[rows], context.rng) for rows in others]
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


def _folds(network: Network, pairs: Pairs) -> Ints:
    """A fold that depends on the pair alone, by Fibonacci hashing."""
    hashed = network.encode(pairs).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return np.asarray((hashed >> np.uint64(40)) % FOLDS, np.int64)
