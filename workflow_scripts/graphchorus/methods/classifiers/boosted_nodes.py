"""Classifying nodes by trees on their place in the graph, their features and the labels nearby."""

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints
from graphchorus.graph.features import own_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.classifiers._costs import of_trees
from graphchorus.methods.costs import Cost
from graphchorus.methods.propagation import neighbour_means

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
    They also see a node's weights, and its edges and the labels there by direction and by relation.
    Where labels have times, they see its recent activity.
    """

    uses = frozenset({"labels", "optional features", "weights", "direction"})
    rescores = True

    trees: int | None = Field(None, gt=0)
    """The most trees; fewer once the validation loss stops falling, and a third without one.
    By default 300, and 60 on a large graph."""
    learning_rate: float | None = Field(None, gt=0)
    """The factor that shrinks each tree. By default 0.06, and 0.25 on a large graph."""
    leaves: int = Field(15, ge=2)
    """The most leaves in a tree."""

    def schedule(self, large: bool) -> tuple[int, float]:
        """Every tree scores every node, so a large graph gets a few strong ones."""
        trees, rate = (60, 0.25) if large else (300, 0.06)
        return self.trees or trees, self.learning_rate or rate

    def cost(self, stats: GraphStats) -> Cost:
        cells = stats.nodes * stats.classes
        fitted = min(stats.training_labels * stats.classes, MOST_ROWS)
        if is_large(stats):
            return of_trees(stats, 27, self.schedule(True)[0], fitted)
        describing = stats.classes * (stats.edges + 4 * stats.feature_entries) / 1e7
        boosting = self.schedule(False)[0] * (2e-3 + fitted / 1e7 + cells / 3e7)
        mem_mb = 60 + fitted / 1000 + stats.nodes / 800 + cells / 12_000
        return Cost.for_size(stats).plus(mem_mb, 0.4 + describing + boosting)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        from graphchorus.methods.boosting import fit_trees
        from graphchorus.methods.classifiers._descriptions import feature_basis, label_columns

        rng, shares = context.rng, labels.train.membership.mean(axis=0)
        if shares.min() == shares.max() == 1:
            return np.ones((graph.n_nodes, labels.n_classes))
        steps, x = neighbour_means(graph), own_features(graph)
        evidence, ridge = label_columns(steps, x, labels.train, rng)
        rank, basis = np.argsort(-shares, kind="stable").argsort(), feature_basis(x, rng)
        rows = _Rows(graph, steps, x, labels.train, evidence, rank, basis)
        del steps, x

        def examples(part: Labelled) -> tuple[Floats, Bools]:
            drawn = rng.permutation(len(part))[: rows.at_once]
            return rows.of(part.nodes[drawn]), part.membership[drawn].ravel()

        most, rate = self.schedule(is_large(graph))
        parameters = {
            **BOOSTING,
            "learning_rate": rate,
            "num_leaves": self.leaves,
            "min_data_in_leaf": min(20, 1 + len(labels.train) // 10),
        }
        valid = examples(labels.valid) if len(labels.valid) else None
        rounds = most if valid else -(-most // 3)
        trees = fit_trees(parameters, rounds, rng, examples(labels.train), valid)
        context.notes["trees"] = len(trees["roots"])
        context.learned.update(trees, ridge=ridge, rank=rank, basis=basis)
        return rows.scores(trees, labels.multi_label)

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        from graphchorus.methods.classifiers._descriptions import evidence

        if "roots" not in learned:
            return np.ones((graph.n_nodes, labels.n_classes))
        steps, x = neighbour_means(graph), own_features(graph)
        found = evidence(steps, x, labels.train, learned["ridge"])
        rows = _Rows(graph, steps, x, labels.train, found, learned["rank"], learned["basis"])
        return rows.scores(learned, labels.multi_label)


class _Rows:
    """What the trees see: a row for each node and class. `rank` orders the classes by size."""

    def __init__(
        self,
        graph: Graph,
        steps: sparse.csr_array,
        x: sparse.csr_array,
        train: Labelled,
        evidence: Floats,
        rank: Ints,
        basis: Floats,
    ) -> None:
        from graphchorus.methods.classifiers._descriptions import (
            activity_columns,
            edge_columns,
            feature_columns,
            labels_by_edge,
            place_columns,
        )

        self.of_nodes = (
            place_columns(graph, steps),
            feature_columns(steps, x, basis),
            evidence[:, rank < COMMONEST, 0],
            edge_columns(graph).astype(np.float32),
            activity_columns(graph),
        )
        self.of_classes = np.column_stack([rank, rank[:, None] == np.arange(COMMONEST)]).astype(
            "f4"
        )
        self.by_edge = labels_by_edge(graph, train)
        self.evidence, self.at_once = evidence, max(1, MOST_ROWS // len(rank))

    def of(self, nodes: Ints) -> Floats:
        own = np.hstack([part[nodes] for part in self.of_nodes], dtype=np.float32)
        parts = self.evidence[nodes], self.of_classes, own[:, None], self.by_edge[nodes]
        cells = len(nodes), len(self.of_classes)
        rows = np.dstack([np.broadcast_to(part, (*cells, part.shape[-1])) for part in parts])
        return rows.reshape(-1, rows.shape[-1])

    def scores(self, trees: Arrays, multi_label: bool) -> Floats:
        from scipy.special import expit

        from graphchorus.methods.boosting import raw_scores

        nodes = np.arange(len(self.evidence))
        batches = np.split(nodes, nodes[self.at_once :: self.at_once])
        odds = np.concatenate([raw_scores(trees, self.of(batch)) for batch in batches])
        scores: Floats = expit(odds).reshape(len(nodes), -1)
        return scores if multi_label else scores / scores.sum(axis=1, keepdims=True)
