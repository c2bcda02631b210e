"""Predicting a node's number from its features, its place and the known numbers around it."""

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays, Floats, Ints
from graphchorus.graph.features import normalise_rows, own_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Regressor
from graphchorus.methods.costs import Cost
from graphchorus.methods.linear import ridge

FOLDS, STEPS, KEPT_STEPS = 10, 16, (1, 2, 4, 8, 16)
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

    trees: int = Field(1000, gt=0)
    """The most trees; fewer once the validation loss stops falling, and a third without one."""
    learning_rate: float = Field(0.03, gt=0)
    """The factor that shrinks each tree."""
    leaves: int = Field(15, ge=2)
    """The most leaves in a tree."""

    def cost(self, stats: GraphStats) -> Cost:
        describing = (stats.edges + 2 * stats.feature_entries) / 5e5
        boosting = self.trees * (1e-3 + stats.training_labels / 5e6 + stats.nodes / 3e7)
        return Cost.for_size(stats).plus(60 + stats.nodes / 400, 1.5 + describing + boosting)

    def regress(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        from graphchorus.methods.boosting import fit_trees, raw_scores
        from graphchorus.methods.classifiers._descriptions import feature_basis

        rng, train, valid, nearby = context.rng, labels.train, labels.valid, _Nearby(graph)
        first = nearby.regression(train.nodes, train.values)
        evidence = nearby.columns(train.nodes, train.values, first)
        folds = rng.permutation(len(train)) % FOLDS
        for hidden in folds == np.unique(folds)[:, None]:
            shown, nodes = (train.nodes[~hidden], train.values[~hidden]), train.nodes[hidden]
            evidence[nodes] = nearby.columns(*shown, nearby.regression(*shown))[nodes]
        second = ridge(evidence[train.nodes], train.values, PENALTY)
        context.learned.update(first=first, second=second, basis=feature_basis(graph, rng))
        start, rows = _rows(graph, train, evidence, context.learned)

        def examples(part: Labelled) -> tuple[Floats, Floats]:
            return rows[part.nodes], part.values - start[part.nodes]

        parameters = {
            **BOOSTING,
            "learning_rate": self.learning_rate,
            "num_leaves": self.leaves,
            "min_data_in_leaf": min(20, 1 + len(train) // 10),
        }
        held_out = examples(valid) if len(valid) else None
        rounds = self.trees if held_out else -(-self.trees // 3)
        trees = fit_trees(parameters, rounds, rng, examples(train), held_out)
        context.notes["trees"] = len(trees["roots"])
        context.learned.update(trees)
        return np.asarray(start + raw_scores(trees, rows))

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        from graphchorus.methods.boosting import raw_scores

        evidence = _Nearby(graph).columns(labels.train.nodes, labels.train.values, learned["first"])
        start, rows = _rows(graph, labels.train, evidence, learned)
        return np.asarray(start + raw_scores(learned, rows))[:, None]


def _rows(
    graph: Graph, train: Labelled, evidence: Floats, learned: Arrays
) -> tuple[Floats, Floats]:
    """The second ridge's predictions, and what the trees see."""
    from graphchorus.methods.classifiers._descriptions import (
        activity_columns,
        edge_columns,
        feature_columns,
        labels_by_edge,
        place_columns,
    )

    start = evidence @ learned["second"][:-1] + learned["second"][-1]
    parts = start, evidence, place_columns(graph), feature_columns(graph, learned["basis"])
    by_edge = edge_columns(graph), activity_columns(graph), labels_by_edge(graph, train)[:, 0]
    return start, np.column_stack([*parts, *by_edge]).astype(np.float32)


class _Nearby:
    def __init__(self, graph: Graph) -> None:
        self.step, x = normalise_rows(graph.adjacency), own_features(graph)
        # The neighbours' words would fill a wide matrix.
        narrow = x.shape[1] <= 64
        around = [self.step @ x] * narrow
        self.x = sparse.hstack([x, *around, np.zeros((graph.n_nodes, 1))], "csr")
        self.x = self.x.toarray() if narrow else self.x

    def regression(self, nodes: Ints, values: Floats) -> Floats:
        if not len(nodes):
            return np.zeros(self.x.shape[1] + 1)
        return ridge(self.x[nodes], values, PENALTY)

    def columns(self, nodes: Ints, values: Floats, weights: Floats) -> Floats:
        """The prediction; then, by length of walk, the labels' and residuals' means and mass."""
        predicted = self.x @ weights[:-1] + weights[-1]
        spread = np.zeros((len(predicted), 3))
        spread[nodes] = np.column_stack([values, values - predicted[nodes], np.ones(len(nodes))])
        columns = [predicted, self.step @ predicted]
        for step in range(1, STEPS + 1):
            spread = self.step @ spread
            if step in KEPT_STEPS:
                means = spread[:, :2] / spread[:, 2:].clip(min=1e-9)
                columns += [*means.T, *spread[:, :2].T, spread[:, 2]]
        return np.column_stack(columns)
