"""Predicting a node's number from its features, its place and the known numbers around it."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints
from graphchorus.graph.features import own_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.size import is_large, map_rows
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Regressor
from graphchorus.methods.classifiers._costs import of_trees
from graphchorus.methods.costs import Cost
from graphchorus.methods.linear import ridge
from graphchorus.methods.propagation import neighbour_means, powers, product

FOLDS, STEPS, KEPT_STEPS = 10, 16, (1, 2, 4, 8, 16)
FOLDS_AT_ONCE = 5
"""Their 15 columns fill one cache line, so they spread in the time of one."""
PENALTY = 1
BOOSTING = {
    "objective": "huber",
    "alpha": 1,
    "lambda_l2": 5,
    "feature_fraction_bynode": 0.3,
    "bagging_fraction": 0.7,
    "bagging_freq": 1,
    "max_bin": 63,
}


class BoostedValues(Regressor):
    """A ridge regression on the features, corrected by its errors nearby, and then by trees.

    The first ridge sees a node's features and its neighbours' mean. Its residuals and the training
    labels are averaged over walks of 1 to 16 steps (after Jia and Benson, 2020), cross-fitted so
    that no node sees its own. A second ridge weighs those. Gradient-boosted trees learn what is
    left, and also see all that `boosted_nodes` knows of a node's place, edges and features.
    """

    uses = frozenset({"labels", "optional features", "weights", "direction"})
    rescores = True

    trees: int | None = Field(None, gt=0)
    """The most trees; fewer once the validation loss stops falling, and a third without one.
    By default 1,000, and 200 on a large graph."""
    learning_rate: float | None = Field(None, gt=0)
    """The factor that shrinks each tree. By default 0.03, and 0.15 on a large graph."""
    leaves: int = Field(15, ge=2)
    """The most leaves in a tree."""

    def schedule(self, large: bool) -> tuple[int, float]:
        """Every tree scores every node, so a large graph gets a few strong ones."""
        trees, rate = (200, 0.15) if large else (1000, 0.03)
        return self.trees or trees, self.learning_rate or rate

    def cost(self, stats: GraphStats) -> Cost:
        if is_large(stats):
            own = of_trees(stats, 3 * STEPS + 8, self.schedule(True)[0], stats.training_labels / 2)
            return own.plus(stats.nodes / 5000)
        describing = (stats.edges + 2 * stats.feature_entries) / 5e5
        boosting = self.schedule(False)[0] * (
            1e-3 + stats.training_labels / 5e6 + stats.nodes / 3e7
        )
        return Cost.for_size(stats).plus(60 + stats.nodes / 400, 1.5 + describing + boosting)

    def regress(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        from graphchorus.methods.boosting import fit_trees
        from graphchorus.methods.classifiers._descriptions import feature_basis

        rng, train, valid, nearby = context.rng, labels.train, labels.valid, _Nearby(graph)
        first = nearby.regression(train.nodes, train.values)
        evidence = nearby.of_all(train, first)
        folds = rng.permutation(len(train)) % FOLDS
        for group in np.split(np.unique(folds), [FOLDS_AT_ONCE]):
            if len(group):
                hidden = folds == group[:, None]
                evidence[train.nodes[hidden.nonzero()[1]]] = nearby.of_hidden(train, hidden)
        second = ridge(evidence[train.nodes], train.values, PENALTY)
        context.learned.update(first=first, second=second, basis=feature_basis(nearby.own, rng))
        start, rows = _rows(graph, nearby, train, evidence, context.learned)
        del nearby

        def examples(part: Labelled) -> tuple[Floats, Floats]:
            return _joined(rows, part.nodes), part.values - start[part.nodes]

        most, rate = self.schedule(is_large(graph))
        parameters = {
            **BOOSTING,
            "learning_rate": rate,
            "num_leaves": self.leaves,
            "min_data_in_leaf": min(20, 1 + len(train) // 10),
        }
        held_out = examples(valid) if len(valid) else None
        rounds = most if held_out else -(-most // 3)
        trees = fit_trees(parameters, rounds, rng, examples(train), held_out)
        context.notes["trees"] = len(trees["roots"])
        context.learned.update(trees)
        return np.asarray(start + _corrections(trees, rows))

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        evidence = (nearby := _Nearby(graph)).of_all(labels.train, learned["first"])
        start, rows = _rows(graph, nearby, labels.train, evidence, learned)
        return np.asarray(start + _corrections(learned, rows))[:, None]


def _joined(parts: Sequence[Floats], nodes: Ints) -> Floats:
    return np.hstack([part[nodes] for part in parts], dtype=np.float32)


def _corrections(trees: Arrays, parts: Sequence[Floats]) -> Floats:
    from graphchorus.methods.boosting import raw_scores

    return map_rows(lambda own: raw_scores(trees, _joined(parts, own)), np.arange(len(parts[0])))


def _rows(
    graph: Graph, nearby: "_Nearby", train: Labelled, evidence: Floats, learned: Arrays
) -> tuple[Floats, list[Floats]]:
    """The second ridge's predictions, and the groups of columns that the trees see."""
    from graphchorus.methods.classifiers._descriptions import (
        activity_columns,
        edge_columns,
        feature_columns,
        labels_by_edge,
        place_columns,
    )

    start = evidence @ learned["second"][:-1] + learned["second"][-1]
    place = place_columns(graph, nearby.step)
    features = feature_columns(nearby.step, nearby.own, learned["basis"])
    by_edge = edge_columns(graph), activity_columns(graph), labels_by_edge(graph, train)[:, 0]
    return start, [start[:, None], evidence, place, features, *by_edge]


class _Nearby:
    def __init__(self, graph: Graph) -> None:
        self.step, self.own = neighbour_means(graph), own_features(graph)
        nothing = np.zeros((graph.n_nodes, 1), self.step.dtype)
        # The neighbours' words would fill a wide matrix.
        if self.own.shape[1] > 64:
            self.x = sparse.hstack([self.own, nothing], "csr")
        else:
            x = self.own.toarray()
            self.x = np.hstack([x, product(self.step, x), nothing], dtype=self.step.dtype)

    def regression(self, nodes: Ints, values: Floats) -> Floats:
        if not len(nodes):
            return np.zeros(self.x.shape[1] + 1)
        return ridge(self.x[nodes].astype(np.float64), values, PENALTY)

    def of_all(self, train: Labelled, weights: Floats) -> Floats:
        return self._columns([(train.nodes, train.values, weights)], slice(None), 0)

    def of_hidden(self, train: Labelled, hidden: Bools) -> Floats:
        """For the training nodes of each row of `hidden` in turn, without any of their labels."""
        shown = [(train.nodes[~own], train.values[~own]) for own in hidden]
        fold, place = hidden.nonzero()
        return self._columns([(*s, self.regression(*s)) for s in shown], train.nodes[place], fold)

    def _columns(
        self, fits: Sequence[tuple[Ints, Floats, Floats]], asked: Ints | slice, fit: Ints | int
    ) -> Floats:
        """The prediction; then, by length of walk, the labels' and residuals' means and mass.

        Each of the `fits` has nodes, their values and a regression. `fit` is each asked node's.
        """
        kind, count = self.step.dtype, self.x.shape[0]
        predicted = np.column_stack([self.x @ w[:-1].astype(kind) + w[-1] for *_, w in fits])
        spread = np.zeros((count, len(fits), 3), kind)
        for k, (nodes, y, _) in enumerate(fits):
            spread[nodes, k] = np.column_stack([y, y - predicted[nodes, k], np.ones(len(nodes))])
        own = [each[asked, fit, None] for each in (predicted, product(self.step, predicted))]
        columns = [np.hstack(own, dtype=kind)]
        for step, reached in enumerate(powers(self.step, spread.reshape(count, -1), STEPS), 1):
            if step in KEPT_STEPS:
                sums = reached.reshape(count, -1, 3)[asked, fit]
                columns.append(np.hstack([sums[:, :2] / sums[:, 2:].clip(min=1e-9), sums]))
        return np.hstack(columns)
