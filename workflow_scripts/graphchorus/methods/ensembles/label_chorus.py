"""Weighing node classifiers of any family."""

from collections.abc import Sequence

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints
from graphchorus.graph.features import is_bag_of_words, normalise_rows, own_features, raw_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import FOLDS
from graphchorus.methods.costs import Cost
from graphchorus.methods.ensembles._pooling import Stacker, bounded_logits
from graphchorus.methods.linear import probabilities

FEWEST_NODES = 3
"""With fewer validation labels than this, the members count alike."""
MOST_CELLS = 100_000
"""A sample of the validation nodes keeps nodes × classes within this."""
SMOOTHING_SPREAD = 1
SMOOTHING_BAR = 2
"""The standard errors by which the neighbours must lower the validation loss."""
PENALTY, SOLVER_STEPS = 5, 10
"""Of the ridge regression that learns the words from every node's predicted classes."""
SPREAD_STEPS, RESTART = 4, 0.3


class Neighbours:
    """What a node's neighbours, in the graph and in the feature graph, say about its classes.

    The feature graph joins nodes through each word that they share, so it is never built.
    """

    def __init__(self, graph: Graph, multi_label: bool) -> None:
        self.multi_label = multi_label
        self.mean, self.isolated = normalise_rows(graph.adjacency), graph.degrees == 0
        wordy = graph.features is not None and is_bag_of_words(raw_features(graph.origin or graph))
        self.words = own_features(graph) if wordy else None

    def logits(self, predicted: Floats) -> dict[str, Floats]:
        """Logits to add, from every node's probabilities. An isolated node uses its own."""
        usual = predicted.mean(axis=0)
        usual_logits = bounded_logits(usual, self.multi_label)
        near = self._near(predicted)
        terms: dict[str, Floats] = {"graph": bounded_logits(near, self.multi_label) - usual_logits}
        if self.words is not None:
            users = self.words.T.sign()
            shares = (users @ predicted + usual) / (users.sum(axis=1)[:, None] + 1)
            terms["features"] = self.words @ (
                bounded_logits(shares, self.multi_label) - usual_logits
            )
        return terms

    def self_trained(self, targets: Floats) -> list[Floats]:
        """A ridge regression's fit of these to the words; and that fit, spread by PageRank.

        A few labels show a few words. Predictions for all nodes show all the others.
        """
        from scipy.sparse.linalg import LinearOperator, cg

        if (x := self.words) is None:
            return []
        shape, size = (x.shape[1], targets.shape[1]), x.shape[1] * targets.shape[1]

        def fitted(weights: Floats) -> Floats:
            scores = x @ weights.reshape(shape)
            return np.asarray(scores - scores.mean(axis=0))

        gram = LinearOperator(
            (size, size), lambda w: (x.T @ fitted(w)).ravel() + PENALTY * w, dtype=float
        )
        moments = (x.T @ (targets - targets.mean(axis=0))).ravel()
        # Probabilities vary about a third as much as logits.
        spread = own = 3 * fitted(cg(gram, moments, maxiter=SOLVER_STEPS)[0])
        for _ in range(SPREAD_STEPS):
            spread = RESTART * own + (1 - RESTART) * self._near(spread)
        return [own, spread]

    def beside(self, logits: Floats, train: Labelled) -> Floats:
        """Each node's own logits, and then each kind of its neighbours'."""
        predicted, sharpened = (probabilities(k * logits, self.multi_label) for k in (1, 2))
        predicted[train.nodes] = sharpened[train.nodes] = train.membership
        return np.array([logits, *self.logits(predicted).values(), *self.self_trained(sharpened)])

    def _near(self, values: Floats) -> Floats:
        return np.where(self.isolated[:, None], values, self.mean @ values)


class LabelChorus(Classifier):
    """A weighted sum of the members' logits, and of the neighbours' where that clearly helps.

    All is fitted on the validation labels, and a validation node's row on the other folds' alone.
    """

    rule = "combine_labels"
    uses = frozenset({"labels", "optional features", "weights"})

    def cost(self, stats: GraphStats) -> Cost:
        cells = stats.nodes * stats.classes
        spreading = stats.classes * (stats.edges + 10 * stats.feature_entries) / 5e7
        return Cost.for_size(stats).plus(cells / 5000, 0.5 + cells / 1e6 + spreading)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        members, valid = context.members("scores"), labels.valid
        if len(valid) < FEWEST_NODES:
            context.notes["weights"] = [1 / len(members)] * len(members)
            return np.asarray(np.mean(members, axis=0))
        neighbours = Neighbours(graph, labels.multi_label)

        def fitted_on(rows: Ints) -> tuple[Floats, Arrays]:
            rows = rows[: max(FEWEST_NODES, MOST_CELLS // labels.n_classes)]
            held_out = Labelled(valid.nodes[rows], valid.membership[rows], valid.multi_label)
            return combine(members, KnownLabels(labels.train, held_out), neighbours)

        order = context.rng.permutation(len(valid))
        scores, learned = fitted_on(order)
        context.learned.update(learned)
        context.notes["weights"] = learned["shares"].tolist()
        smoothing = learned["smoothing"][1:].tolist()
        smoothing[1:] = [sum(smoothing[1:])] if smoothing[1:] else []
        context.notes["smoothing"] = dict(zip(("graph", "features"), smoothing, strict=False))
        for fold in range(FOLDS):
            hidden = np.arange(len(valid)) % FOLDS == fold
            nodes = valid.nodes[order[hidden]]
            scores[nodes] = fitted_on(order[~hidden])[0][nodes]
        return scores

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        members, several = context.members("scores"), labels.multi_label
        if "weights" not in learned:
            return np.asarray(np.mean(members, axis=0))
        logits = _pooled(members, learned, several)
        if len(learned["smoothing"]):
            stacked = Neighbours(graph, several).beside(logits, labels.train)
            logits = _smoothed(stacked, learned)
        return probabilities(logits, several)


def combine(
    members: Sequence[Floats], labels: KnownLabels, neighbours: Neighbours
) -> tuple[Floats, Arrays]:
    """Every node's scores, and what was learned."""
    learned = _fit_pool(members, labels)
    logits = _pooled(members, learned, labels.multi_label)
    stacked = neighbours.beside(logits, labels.train)
    learned |= _fit_smoothing(stacked, labels)
    if len(learned["smoothing"]):
        logits = _smoothed(stacked, learned)
    return probabilities(logits, labels.multi_label), learned


def _fit_pool(members: Sequence[Floats], labels: KnownLabels) -> dict[str, Floats]:
    """`shares` has each member's share in how the logits vary from node to node."""
    train, valid, several = labels.train, labels.valid, labels.multi_label
    # Logits count from the classes' shares, so that a weight of 0 leaves those.
    usual = bounded_logits(train.base_rates, several)
    stacked = np.array([bounded_logits(each[valid.nodes], several) - usual for each in members])
    pool = Stacker(valid, usual).weigh(stacked)
    effect = pool.weights * np.sqrt(stacked.var(axis=1).mean(axis=1) + 1e-12)
    shares = effect / effect.sum() if effect.any() else np.full(len(effect), 1 / len(effect))
    return {"usual": usual, "bias": pool.bias, "weights": pool.weights, "shares": shares}


def _pooled(members: Sequence[Floats], learned: Arrays, multi_label: bool) -> Floats:
    usual, weights = learned["usual"], learned["weights"]
    logits = np.tile(usual + learned["bias"], (len(members[0]), 1))
    for k in np.flatnonzero(weights).tolist():
        logits += weights[k] * (bounded_logits(members[k], multi_label) - usual)
    return logits


def _fit_smoothing(stacked: Floats, labels: KnownLabels) -> dict[str, Floats]:
    """The weights of a node's own logits and of its neighbours', or none if those do not help."""
    stacker, nodes = Stacker(labels.valid, np.zeros(labels.n_classes)), labels.valid.nodes
    # The node's own logits have a prior weight of 1, to make room for the others.
    pool = stacker.fit(stacked[:, nodes], np.eye(len(stacked))[0], SMOOTHING_SPREAD)
    alone = stacker.fit(stacked[:1, nodes], np.ones(1), SMOOTHING_SPREAD)
    helps = pool.lead_over(alone.losses) > SMOOTHING_BAR
    return {"smoothing": pool.weights if helps else np.empty(0), "smoothing_bias": pool.bias}


def _smoothed(stacked: Floats, learned: Arrays) -> Floats:
    weights = learned["smoothing"]
    # A stored model may have weights for the first kinds alone.
    return np.asarray(np.tensordot(weights, stacked[: len(weights)], 1) + learned["smoothing_bias"])
