"""Weighing node classifiers of any family."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints
from graphchorus.graph.features import is_bag_of_words, own_features, raw_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.size import is_large, map_rows, row_blocks
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import FOLDS
from graphchorus.methods.classifiers._costs import of_passes
from graphchorus.methods.costs import Cost
from graphchorus.methods.ensembles._pooling import Stacker, bounded_logits
from graphchorus.methods.linear import probabilities
from graphchorus.methods.propagation import neighbour_means, product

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
        self.mean, self.isolated = neighbour_means(graph), graph.degrees == 0
        wordy = graph.features is not None and is_bag_of_words(raw_features(graph.origin or graph))
        self.words = own_features(graph) if wordy else None

    def logits(self, predicted: Floats, asked: Ints | None = None) -> dict[str, Floats]:
        """Logits to add, from every node's probabilities. An isolated node uses its own."""
        usual = predicted.mean(axis=0, dtype=np.float64)
        usual_logits = bounded_logits(usual, self.multi_label)
        near = self._near(predicted, asked)
        terms: dict[str, Floats] = {"graph": bounded_logits(near, self.multi_label) - usual_logits}
        if self.words is not None:
            users = self.words.T.sign()
            shares = (users @ predicted + usual) / (users.sum(axis=1)[:, None] + 1)
            terms["features"] = _rows(self.words, asked) @ (
                bounded_logits(shares, self.multi_label) - usual_logits
            )
        return terms

    def self_trained(self, targets: Floats) -> list[Floats]:
        """A ridge regression's fit of these to the words; and that fit, spread by PageRank.

        A few labels show a few words. Predictions for all nodes show all the others.
        """
        from scipy.sparse.linalg import LinearOperator, cg

        x = self.words
        assert x is not None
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

    def beside(self, logits: Floats, train: Labelled, asked: Ints | None = None) -> Floats:
        """Each asked node's own logits, and then each kind of its neighbours'. By default all."""

        def predicted(sharpness: int) -> Floats:
            found = map_rows(lambda z: probabilities(sharpness * z, self.multi_label), logits)
            found[train.nodes] = train.membership
            return found

        trained = [] if self.words is None else self.self_trained(predicted(2))
        near = self.logits(predicted(1), asked).values()
        return np.array([_rows(logits, asked), *near, *(_rows(each, asked) for each in trained)])

    def _near(self, values: Floats, asked: Ints | None = None) -> Floats:
        means = product(_rows(self.mean, asked), values)
        return np.where(_rows(self.isolated, asked)[:, None], _rows(values, asked), means)


def _rows(table: Any, asked: Ints | None) -> Any:
    return table if asked is None else table[asked]


class LabelChorus(Classifier):
    """A weighted sum of the members' logits, and of the neighbours' where that clearly helps.

    All is fitted on the validation labels, and a validation node's row on the other folds' alone.
    """

    rule = "combine_labels"
    uses = frozenset({"labels", "optional features", "weights"})

    def cost(self, stats: GraphStats) -> Cost:
        if is_large(stats):
            return of_passes(stats, 5, 14).plus(seconds=2 + stats.nodes * stats.classes / 4e6)
        cells = stats.nodes * stats.classes
        spreading = stats.classes * (stats.edges + 10 * stats.feature_entries) / 5e7
        return Cost.for_size(stats).plus(cells / 5000, 0.5 + cells / 1e6 + spreading)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        members, valid = context.members("scores"), labels.valid
        if len(valid) < FEWEST_NODES:
            context.notes["weights"] = [1 / len(members)] * len(members)
            return np.asarray(np.mean(members, axis=0))
        neighbours, several = Neighbours(graph, labels.multi_label), labels.multi_label
        # Logits count from the classes' shares, so that a weight of 0 leaves those.
        usual = bounded_logits(labels.train.base_rates, several)
        leads = _leads(graph, members, usual, several)

        def fitted_on(rows: Ints) -> tuple[Floats, Arrays]:
            """The valid nodes' scores, and what these rows of them teach."""
            rows = rows[: max(FEWEST_NODES, MOST_CELLS // labels.n_classes)]
            known = Labelled(valid.nodes[rows], valid.membership[rows], several)
            learned = _fit_pool(leads, known, usual)
            stacked = neighbours.beside(_pooled(leads, learned), labels.train, valid.nodes)
            learned |= _fit_smoothing(stacked[:, rows], known)
            return probabilities(_smoothed(stacked, learned), several), learned

        order = context.rng.permutation(len(valid))
        _, learned = fitted_on(order)
        scores = _scores(leads, labels, learned, lambda: neighbours)
        context.learned.update(learned)
        context.notes["weights"] = learned["shares"].tolist()
        smoothing = learned["smoothing"][1:].tolist()
        smoothing[1:] = [sum(smoothing[1:])] if smoothing[1:] else []
        context.notes["smoothing"] = dict(zip(("graph", "features"), smoothing, strict=False))
        for fold in range(FOLDS):
            hidden = np.arange(len(valid)) % FOLDS == fold
            scores[valid.nodes[order[hidden]]] = fitted_on(order[~hidden])[0][order[hidden]]
        return scores

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        members, several = context.members("scores"), labels.multi_label
        if "weights" not in learned:
            return np.asarray(np.mean(members, axis=0))
        leads = _leads(graph, members, learned["usual"], several)
        return _scores(leads, labels, learned, lambda: Neighbours(graph, several))


def _leads(graph: Graph, members: Sequence[Floats], usual: Floats, several: bool) -> list[Floats]:
    """Each member's logits over the usual ones."""
    kind = np.float32 if is_large(graph) else np.float64
    return [
        map_rows(lambda own: (bounded_logits(own, several) - usual).astype(kind), each)
        for each in members
    ]


def _scores(
    leads: Sequence[Floats],
    labels: KnownLabels,
    learned: Arrays,
    neighbours: Callable[[], Neighbours],
) -> Floats:
    logits = _pooled(leads, learned)
    if len(learned["smoothing"]):
        logits = _smoothed(neighbours().beside(logits, labels.train), learned)
    return map_rows(lambda own: probabilities(own, labels.multi_label), logits)


def _fit_pool(leads: Sequence[Floats], known: Labelled, usual: Floats) -> dict[str, Floats]:
    """`shares` has each member's share in how the logits vary from node to node."""
    stacked = np.array([each[known.nodes] for each in leads], np.float64)
    pool = Stacker(known, usual).weigh(stacked)
    effect = pool.weights * np.sqrt(stacked.var(axis=1).mean(axis=1) + 1e-12)
    shares = effect / effect.sum() if effect.any() else np.full(len(effect), 1 / len(effect))
    return {"usual": usual, "bias": pool.bias, "weights": pool.weights, "shares": shares}


def _pooled(leads: Sequence[Floats], learned: Arrays) -> Floats:
    kind, weights = leads[0].dtype, learned["weights"]
    logits = np.tile((learned["usual"] + learned["bias"]).astype(kind), (len(leads[0]), 1))
    for rows in row_blocks(len(logits)):
        for k in np.flatnonzero(weights).tolist():
            logits[rows] += weights[k].astype(kind) * leads[k][rows]
    return logits


def _fit_smoothing(stacked: Floats, known: Labelled) -> dict[str, Floats]:
    """The weights of a node's own logits and of its neighbours', or none if those do not help."""
    stacker = Stacker(known, np.zeros(stacked.shape[2]))
    # The node's own logits have a prior weight of 1, to make room for the others.
    pool = stacker.fit(stacked, np.eye(len(stacked))[0], SMOOTHING_SPREAD)
    alone = stacker.fit(stacked[:1], np.ones(1), SMOOTHING_SPREAD)
    helps = pool.lead_over(alone.losses) > SMOOTHING_BAR
    return {"smoothing": pool.weights if helps else np.empty(0), "smoothing_bias": pool.bias}


def _smoothed(stacked: Floats, learned: Arrays) -> Floats:
    if not len(weights := learned["smoothing"]):
        return np.asarray(stacked[0])
    # A stored model may have weights for the first kinds alone.
    return np.asarray(np.tensordot(weights, stacked[: len(weights)], 1) + learned["smoothing_bias"])
