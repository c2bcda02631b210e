"""Gradient-boosted trees on features of pairs."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import Field

from graphchorus.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.data.negatives import count_non_edges, sample_non_edges
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.progress import progress

if TYPE_CHECKING:
    from graphchorus.data.facts import Facts

FOLDS = 10
MOST_FOLDINGS = 3
"""How often a small graph is cut into folds anew, each time showing its links in another light."""
NON_EDGES_PER_LINK = 2
PAIRS_AT_ONCE = 200_000
STARTING = 0.7
"""Seconds to load the kernels."""
BOOSTING = {
    "max_leaf_nodes": 12,
    "max_depth": 6,
    "max_bins": 63,
    "max_features": 0.25,
    "l2_regularization": 50,
    "min_samples_leaf": 80,
}


class BoostedPairs(LinkScorer):
    """Boosted trees on a pair's paths, degrees, PageRank, low-rank fit, direction and attributes.

    The visible links are cut into folds. Each fold's links, and some non-edges, are described on
    the graph without that fold, as a missing link would be. The score is the log-odds of a link
    against a uniformly drawn non-edge. See [boosted pairs](boosted-pairs.md).
    """

    uses = frozenset({"weights", "direction", "optional features"})

    negatives: Literal["uniform", "hard"] = "uniform"
    """The non-edges to learn from: any (best for AUC), or mostly near ones (for the top ranks)."""
    max_links: int = Field(15_000, gt=0)
    """The most examples of links to learn from."""
    trees: int = Field(150, gt=0)
    """Rounds of boosting."""
    learning_rate: float = Field(0.06, gt=0, le=1)
    """The share of each tree's correction that is applied."""

    def cost(self, facts: Facts) -> Cost:
        links = min(self.max_links, MOST_FOLDINGS * facts.edges)
        folds = max(FOLDS * links / max(facts.edges, 1), 1)
        once = self.scoring_cost(facts, 0)
        return Cost(
            once.mem_mb + 60 + links / 120,
            1.5 + folds * (once.seconds - STARTING) + links * (self.trees + 50) / 1e6,
        )

    def scoring_cost(self, facts: Facts, pairs: int) -> Cost:
        size, attributed = facts.nodes + facts.edges, facts.nodes * min(facts.features, 64)
        return Cost(
            200
            + size / 3000
            + attributed / 40_000
            + min(pairs, PAIRS_AT_ONCE) / 1000
            + pairs / 15_000,
            STARTING + size / 250_000 + attributed / 1e7 + pairs / 100_000,
        )

    def run(self, network: Network, context: Context) -> Arrays:
        from sklearn.ensemble import HistGradientBoostingClassifier

        from graphchorus.methods.scorers._trees import tree_arrays

        if not len(network.edges) or not count_non_edges(network):
            return {}
        seed = int(context.rng.integers(2**32))
        folds = zip(*self._examples(network, seed, context.rng), strict=True)
        x, linked = map(np.concatenate, folds)
        boosting = HistGradientBoostingClassifier(
            max_iter=self.trees,
            learning_rate=self.learning_rate,
            early_stopping=False,
            random_state=seed,
            **BOOSTING,
        )
        return {**tree_arrays(boosting.fit(x, linked)), "seed": np.array(seed)}

    def score(self, network: Network, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        from graphchorus.methods.scorers._near_misses import log_oversampling
        from graphchorus.methods.scorers._pair_features import Attributes, PairFeatures, as_matrix
        from graphchorus.methods.scorers._pair_structure import Limits
        from graphchorus.methods.scorers._trees import log_odds

        scores = np.zeros(len(pairs))
        if not model:
            return scores
        rng = np.random.default_rng(int(model["seed"]))
        network, numbers = _shuffled(network, rng)
        features = PairFeatures(network, Limits.on(network), Attributes.of(network, rng), rng)
        pairs = numbers[pairs].astype(np.int64, copy=False)
        order = np.argsort(features.structure.lesser_first(pairs)[:, 0])
        for start in progress(range(0, len(pairs), PAIRS_AT_ONCE), "batches of pairs"):
            rows = order[start : start + PAIRS_AT_ONCE]
            columns = features.describe(pairs[rows])
            odds = log_odds(model, as_matrix(columns))
            if self.negatives == "hard":
                # Where links outnumber non-edges, those few are often missing links themselves,
                # so the trees' differences are partly noise and count half.
                odds = np.minimum(odds, odds / 2) + log_oversampling(network, network, columns)
            scores[rows] = odds
        return scores

    def _examples(
        self, network: Network, seed: int, rng: np.random.Generator
    ) -> Iterator[tuple[Floats, Bools]]:
        """For each fold, pairs × features, and which of the pairs are links."""
        from graphchorus.methods.scorers._near_misses import draw_near_misses
        from graphchorus.methods.scorers._pair_features import Attributes, PairFeatures, as_matrix
        from graphchorus.methods.scorers._pair_structure import Limits

        as_when_scoring = np.random.default_rng(seed)
        network, _ = _shuffled(network, as_when_scoring)
        limits, attributes = Limits.on(network), Attributes.of(network, as_when_scoring)
        for links in progress(self._folds(network.edges, rng), "folds"):
            rest = network.without(links)
            if self.negatives == "hard":
                non_edges = draw_near_misses(network, rest, len(links), rng)
            else:
                non_edges = sample_non_edges(network, NON_EDGES_PER_LINK * len(links), rng)
            pairs = np.concatenate([links, non_edges])
            columns = PairFeatures(rest, limits, attributes, rng).describe(pairs)
            yield as_matrix(columns), np.arange(len(pairs)) < len(links)

    def _folds(self, edges: Pairs, rng: np.random.Generator) -> list[Pairs]:
        size = min(ceil(len(edges) / FOLDS), self.max_links)
        foldings = min(ceil(self.max_links / len(edges)), MOST_FOLDINGS)
        cuts = range(size, len(edges), size)
        folds = [fold for _ in range(foldings) for fold in np.split(rng.permutation(edges), cuts)]
        return folds[: self.max_links // size]


def _shuffled(network: Network, rng: np.random.Generator) -> tuple[Network, Ints]:
    """The network renumbered at random, since hubs' rows are cut by number; and the new numbers."""
    old = rng.permutation(network.n_nodes)
    new = np.argsort(old)
    shuffled = Network.from_pairs(
        network.n_nodes,
        new[network.edges],
        network.weights,
        directed=network.directed,
        features=None if network.features is None else network.features[old],
        sides=None if network.sides is None else network.sides[old],
    )
    return shuffled, new
