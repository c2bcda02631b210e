"""Classifying nodes by trees on their place in the graph, their features and the labels nearby."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.costs import Cost

if TYPE_CHECKING:
    from graphchorus.graph.graph import Graph
    from graphchorus.graph.labels import KnownLabels, Labelled
    from graphchorus.graph.stats import GraphStats

MOST_ROWS = 200_000
"""The most (node, class) rows that are fitted, validated on or held at once."""
COMMONEST = 8
"""Every row also shows the neighbours' shares of this many classes, since unlike may attract."""
BOOSTING = {"objective": "binary", "lambda_l2": 5, "feature_fraction_bynode": 0.3, "max_bin": 63}


class BoostedNodes(Classifier):
    """Gradient-boosted trees that answer "has this node this class?", one model for all classes.

    They see the node's degree, clustering and core number, and its neighbours'; its features and
    their means one and two steps away; and the class's share of the training labels one to three
    steps away, cross-fitted so that no node sees its own. Over 16 features are reduced to 16
    singular vectors and a cross-fitted ridge regression. Nothing assumes that neighbours agree.
    """

    uses = frozenset({"labels", "optional features", "weights", "direction"})

    trees: int = Field(300, gt=0)
    """The most trees; fewer once the validation loss stops falling, and a third without one."""
    learning_rate: float = Field(0.06, gt=0)
    """The factor that shrinks each tree."""
    leaves: int = Field(15, ge=2)
    """The most leaves in a tree."""

    def cost(self, stats: GraphStats) -> Cost:
        cells = stats.nodes * stats.classes
        fitted = min(stats.training_labels * stats.classes, MOST_ROWS)
        describing = stats.classes * (stats.edges + 4 * stats.feature_entries) / 1e7
        boosting = self.trees * (2e-3 + fitted / 1e7 + cells / 3e7)
        mem_mb = 60 + fitted / 1000 + stats.nodes / 800 + cells / 12_000
        return Cost.for_size(stats).plus(mem_mb, 1.5 + describing + boosting)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        from scipy.special import expit

        from graphchorus.methods.boosting import fit_trees, raw_scores
        from graphchorus.methods.classifiers import _descriptions as describe

        rng, shares = context.rng, labels.train.membership.mean(axis=0)
        if shares.min() == shares.max() == 1:
            return np.ones((graph.n_nodes, labels.n_classes))
        evidence = describe.label_columns(graph, labels.train, rng)
        rank = np.argsort(-shares, kind="stable").argsort()
        parts = describe.place_columns(graph), describe.feature_columns(graph, rng)
        of_nodes = np.column_stack([*parts, evidence[:, rank < COMMONEST, 0]]).astype(np.float32)
        of_classes = np.column_stack([rank, rank[:, None] == np.arange(COMMONEST)]).astype("f4")

        def rows(nodes: Ints) -> Floats:
            node, kind = np.repeat(nodes, len(rank)), np.tile(np.arange(len(rank)), len(nodes))
            return np.column_stack([evidence[node, kind], of_classes[kind], of_nodes[node]])

        at_once = max(1, MOST_ROWS // labels.n_classes)

        def examples(part: Labelled) -> tuple[Floats, Bools]:
            drawn = rng.permutation(len(part))[:at_once]
            return rows(part.nodes[drawn]), part.membership[drawn].ravel()

        parameters = {
            **BOOSTING,
            "learning_rate": self.learning_rate,
            "num_leaves": self.leaves,
            "min_data_in_leaf": min(20, 1 + len(labels.train) // 10),
        }
        valid = examples(labels.valid) if len(labels.valid) else None
        rounds = self.trees if valid else -(-self.trees // 3)
        trees = fit_trees(parameters, rounds, rng, examples(labels.train), valid)
        context.notes["trees"] = len(trees["roots"])
        batches = np.split(np.arange(graph.n_nodes), range(at_once, graph.n_nodes, at_once))
        scores = expit(np.concatenate([raw_scores(trees, rows(nodes)) for nodes in batches]))
        scores = scores.reshape(graph.n_nodes, -1)
        return scores if labels.multi_label else scores / scores.sum(axis=1, keepdims=True)
