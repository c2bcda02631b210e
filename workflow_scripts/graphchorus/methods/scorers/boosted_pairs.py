"""Gradient-boosted trees on features of pairs."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import count_non_edges, sample_non_edges
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost

if TYPE_CHECKING:
    from graphchorus.graph.stats import GraphStats

FOLDS = 10
MOST_FOLDINGS = 3
"""How often a small graph is cut into folds anew, each time showing its links in another light."""
NON_EDGES_PER_LINK = 2
PAIRS_AT_ONCE = 200_000
_STARTING = 0.7
"""Seconds to load the kernels."""
BOOSTING = {
    "objective": "binary",
    "num_leaves": 12,
    "max_depth": 6,
    "max_bin": 63,
    "feature_fraction_bynode": 0.25,
    "lambda_l2": 50,
    "min_data_in_leaf": 80,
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

    def cost(self, stats: GraphStats) -> Cost:
        links = min(self.max_links, MOST_FOLDINGS * stats.edges)
        folds = max(FOLDS * links / max(stats.edges, 1), 1)
        once = self.scoring_cost(stats, 0)
        return Cost(
            once.mem_mb + 60 + links / 120,
            1.5 + folds * (once.seconds - _STARTING) + links * (self.trees + 50) / 1e6,
        )

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        size, attributed = stats.nodes + stats.edges, stats.nodes * min(stats.features, 64)
        return Cost(
            200
            + size / 3000
            + attributed / 40_000
            + min(pairs, PAIRS_AT_ONCE) / 1000
            + pairs / 15_000,
            _STARTING + size / 250_000 + attributed / 1e7 + pairs / 100_000,
        )

    def fit(self, graph: Graph, context: Context) -> Arrays:
        from graphchorus.methods.boosting import fit_trees
        from graphchorus.methods.scorers._pair_features import topic_basis

        if not len(graph.edges) or not count_non_edges(graph):
            return {}
        seed, basis = int(context.rng.integers(2**32)), topic_basis(graph, context.rng)
        folds = zip(*self._examples(graph, seed, basis, context.rng), strict=True)
        x, linked = map(np.concatenate, folds)
        parameters = {**BOOSTING, "learning_rate": self.learning_rate}
        trees = fit_trees(parameters, self.trees, context.rng, (x, linked))
        return {**trees, "seed": np.array(seed), "basis": basis}

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        from graphchorus.methods.boosting import raw_scores
        from graphchorus.methods.scorers._near_misses import log_oversampling
        from graphchorus.methods.scorers._pair_features import Attributes, PairFeatures, as_matrix
        from graphchorus.methods.scorers._pair_structure import Limits

        scores = np.zeros(len(pairs))
        if not model:
            return scores
        if not context.memory:
            rng, limits = (
                np.random.default_rng(int(model["seed"])),
                Limits.on(graph.origin or graph),
            )
            shuffled, numbers = _shuffled(graph, rng)
            features = PairFeatures(shuffled, limits, Attributes.of(shuffled, model["basis"]), rng)
            context.memory["prepared"] = shuffled, numbers, features
        graph, numbers, features = context.memory["prepared"]
        pairs = numbers[pairs].astype(np.int64, copy=False)
        order = np.argsort(features.structure.lesser_first(pairs)[:, 0])
        for start in progress(range(0, len(pairs), PAIRS_AT_ONCE), "batches of pairs"):
            rows = order[start : start + PAIRS_AT_ONCE]
            columns = features.describe(pairs[rows])
            odds = raw_scores(model, as_matrix(columns))
            if self.negatives == "hard":
                # Where links outnumber non-edges, those few are often missing links themselves,
                # so the trees' differences are partly noise and count half.
                odds = np.minimum(odds, odds / 2) + log_oversampling(graph, graph, columns)
            scores[rows] = odds
        return scores

    def _examples(
        self, graph: Graph, seed: int, basis: Floats, rng: np.random.Generator
    ) -> Iterator[tuple[Floats, Bools]]:
        """For each fold, pairs × features, and which of the pairs are links."""
        from graphchorus.methods.scorers._near_misses import draw_near_misses
        from graphchorus.methods.scorers._pair_features import Attributes, PairFeatures, as_matrix
        from graphchorus.methods.scorers._pair_structure import Limits

        graph, _ = _shuffled(graph, np.random.default_rng(seed))
        limits, attributes = Limits.on(graph), Attributes.of(graph, basis)
        for links in progress(self._folds(graph.edges, rng), "folds"):
            rest = graph.without(links)
            if self.negatives == "hard":
                non_edges = draw_near_misses(graph, rest, len(links), rng)
            else:
                non_edges = sample_non_edges(graph, NON_EDGES_PER_LINK * len(links), rng)
            pairs = np.concatenate([links, non_edges])
            columns = PairFeatures(rest, limits, attributes, rng).describe(pairs)
            yield as_matrix(columns), np.arange(len(pairs)) < len(links)

    def _folds(self, edges: Pairs, rng: np.random.Generator) -> list[Pairs]:
        size = min(ceil(len(edges) / FOLDS), self.max_links)
        foldings = min(ceil(self.max_links / len(edges)), MOST_FOLDINGS)
        cuts = range(size, len(edges), size)
        folds = [fold for _ in range(foldings) for fold in np.split(rng.permutation(edges), cuts)]
        return folds[: self.max_links // size]


def _shuffled(graph: Graph, rng: np.random.Generator) -> tuple[Graph, Ints]:
    """The graph renumbered at random, since hubs' rows are cut by number; and the new numbers."""
    old = rng.permutation(graph.n_nodes)
    return graph.subgraph(old), np.argsort(old)
