"""Joining the nodes whose features are alike."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.graph.features import is_bag_of_words, raw_and_fitted_features, standardise_columns
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Method
from graphchorus.methods.costs import Cost
from graphchorus.methods.preparations import _closeness as closeness

Similarity: TypeAlias = Literal["auto", "shared_words", "jaccard", "minkowski"]

MEAN_DEGREES = np.array([0, 1, 2, 4, 8, 16, 32])
"""Each candidate threshold is the loosest that keeps the mean degree within one of these."""
MAX_PAIRS = 5_000_000
"""The most pairs that a given threshold may join, unless a candidate could join more."""


class FeatureGraph(Method):
    """The feature graph of Zhang et al. (2022): two nodes join if they pass a threshold.

    The result holds nested graphs, the sparsest first: `thresholds[k]` joins the first `sizes[k]`
    of `pairs`. Equally similar pairs are joined all or none, so node order plays no part.
    """

    rule = "build_feature_graph"
    uses = frozenset({"features"})
    seeded = False

    similarity: Similarity = "auto"
    """`auto` is `shared_words` for a bag of words, and `minkowski` for any other table."""
    threshold: float | None = Field(None, ge=0)
    """Join pairs above this similarity, or below this distance. By default, offer several."""
    p: float = Field(2, ge=1)
    """The order of the Minkowski distance."""

    def cost(self, stats: GraphStats) -> Cost:
        each_pair, shared = 5e-10, 20.0 * stats.max_degree**2
        if stats.features:
            each_pair, shared = 4e-9, stats.feature_entries**2 / stats.features
        if self.similarity == "minkowski":
            each_pair, shared = each_pair + (stats.features or stats.nodes) * 2e-10, 0
        mem_mb = stats.nodes / 500 + stats.feature_entries / 25_000
        return Cost.for_size(stats).plus(mem_mb, stats.nodes**2 * each_pair + shared * 1.5e-9)

    def obstacle(self, stats: GraphStats) -> str | None:
        why = "it compares every pair of nodes (el_gnn's `votes: structure` does without it)"
        return self.cost(stats).too_slow(why)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        sign, floor, tiles = self._closeness(graph, context, words_as_given=True)
        similarity = context.notes["similarity"]
        budgets = MEAN_DEGREES * graph.n_nodes // 2
        if self.threshold is None:
            found = closeness.closest_pairs(tiles, floor, limit=budgets[-1])
            levels = np.append(found.closeness, found.floor)
            floors = np.unique(levels[np.minimum(budgets, len(found.pairs))])[::-1]
            floors = floors[np.isfinite(floors)]
        else:
            limit = max(MAX_PAIRS, budgets[-1])
            floors = np.array([sign * self.threshold], np.float64)
            found = closeness.closest_pairs(tiles, floors[0], limit)
            if found.floor > floors[0]:
                bound = f"at least {found.floor}" if sign > 0 else f"at most {abs(found.floor)}"
                raise InputError(
                    f"threshold: {self.threshold:g} would join more than {limit:,} pairs of nodes "
                    f"by {similarity}. Use {bound}, or leave it out for validation to choose."
                )
        sizes = np.searchsorted(-found.closeness, -floors)
        graphs = {"pairs": found.pairs, "thresholds": sign * floors, "sizes": sizes}
        return {**graphs, "words_as_given": np.array(True)}

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        # The thresholds of a model from before 0.2 are distances between standardised words.
        sign, _, tiles = self._closeness(graph, context, "words_as_given" in fitted)
        floors, limit = (
            sign * fitted["thresholds"],
            max(MAX_PAIRS, MEAN_DEGREES[-1] * graph.n_nodes),
        )
        found = closeness.closest_pairs(tiles, floors.min(), limit)
        return {**fitted, "pairs": found.pairs, "sizes": np.searchsorted(-found.closeness, -floors)}

    def _closeness(
        self, graph: Graph, context: Context, words_as_given: bool
    ) -> tuple[int, float, Iterator[closeness.Tile]]:
        """The sign that turns a closeness into a threshold, its least value, and all pairs'."""
        (x, fitted), similarity = raw_and_fitted_features(graph), self.similarity
        if similarity == "auto":
            similarity = "shared_words" if is_bag_of_words(fitted) else "minkowski"
        context.notes["similarity"] = similarity
        if similarity == "minkowski":
            # Words share one scale, and a few standardised ones would drown all the others.
            if not (words_as_given and is_bag_of_words(fitted)):
                x = standardise_columns(x, fitted)
            return -1, -np.inf, closeness.minkowski(x, self.p)
        return 1, 0.0, (closeness.jaccard if similarity == "jaccard" else closeness.shared_words)(x)
