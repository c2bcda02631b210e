"""Weighing node classifiers of any family."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import FOLDS
from graphchorus.methods.costs import Cost
from graphchorus.methods.ensembles._pooling import Judge, opinion
from graphchorus.methods.ensembles._smoothing import Neighbours
from graphchorus.methods.linear import probabilities

FEWEST_NODES = 3
"""With fewer validation labels than this, the members count alike."""
MOST_CELLS = 100_000
"""A sample of the validation nodes keeps nodes × classes within this."""
SMOOTHING_SPREAD = 0.2
SMOOTHING_BAR = 2
"""The standard errors by which the neighbours must lower the validation loss."""


class LabelChorus(Classifier):
    """A weighted sum of the members' logits, and of the neighbours' where that clearly helps.

    All is fitted on the validation labels, and a validation node's row on the other folds' alone.
    """

    rule = "combine_labels"
    uses = frozenset({"labels", "optional features", "weights"})

    def cost(self, stats: GraphStats) -> Cost:
        cells = stats.nodes * stats.classes
        spreading = stats.classes * (stats.edges + stats.feature_entries) / 5e7
        return Cost.for_size(stats).plus(cells / 7000, 0.5 + cells / 1e6 + spreading)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        members, valid = context.members("scores"), labels.valid
        if len(valid) < FEWEST_NODES:
            context.notes["weights"] = [1 / len(members)] * len(members)
            return np.asarray(np.mean(members, axis=0))
        neighbours = Neighbours(graph, labels.multi_label)

        def fitted_on(rows: Ints) -> tuple[Floats, dict[str, Any]]:
            rows = rows[: max(FEWEST_NODES, MOST_CELLS // labels.n_classes)]
            judged = Labelled(valid.nodes[rows], valid.membership[rows], valid.multi_label)
            return combine(members, KnownLabels(labels.train, judged), neighbours)

        order = context.rng.permutation(len(valid))
        scores, notes = fitted_on(order)
        context.notes.update(notes)
        for fold in range(FOLDS):
            hidden = np.arange(len(valid)) % FOLDS == fold
            nodes = valid.nodes[order[hidden]]
            scores[nodes] = fitted_on(order[~hidden])[0][nodes]
        return scores


def combine(
    members: Sequence[Floats], labels: KnownLabels, neighbours: Neighbours
) -> tuple[Floats, dict[str, Any]]:
    """Every node's scores, and what was chosen."""

    logits, weights = _pooled(members, labels)
    logits, smoothing = _smoothed(logits, labels, neighbours)
    notes = {"weights": weights.tolist(), "smoothing": smoothing}
    return probabilities(logits, labels.multi_label), notes


def _pooled(members: Sequence[Floats], labels: KnownLabels) -> tuple[Floats, Floats]:
    """The logits, and each member's share in how they vary from node to node."""

    train, valid, several = labels.train, labels.valid, labels.multi_label
    # Opinions count from the classes' shares, so that a weight of 0 leaves those.
    usual = opinion(train.base_rates, several)
    opinions = np.array([opinion(each[valid.nodes], several) - usual for each in members])
    pool = Judge(valid, usual).weigh(opinions)
    logits = np.tile(usual + pool.bias, (len(members[0]), 1))
    for k in np.flatnonzero(pool.weights).tolist():
        logits += pool.weights[k] * (opinion(members[k], several) - usual)
    sway = pool.weights * np.sqrt(opinions.var(axis=1).mean(axis=1) + 1e-12)
    return logits, sway / sway.sum() if sway.any() else np.full(len(sway), 1 / len(sway))


def _smoothed(
    logits: Floats, labels: KnownLabels, neighbours: Neighbours
) -> tuple[Floats, dict[str, float]]:
    """The logits with the neighbours' opinions added, and the weights of those, if they help."""

    beliefs = probabilities(logits, labels.multi_label)
    beliefs[labels.train.nodes] = labels.train.membership
    heard, nodes = neighbours.opinions(beliefs), labels.valid.nodes
    # The node's own logits come first, with a prior weight of 1, to make room for the others.
    opinions = np.array([logits, *heard.values()])
    judge = Judge(labels.valid, np.zeros(labels.n_classes))
    pool = judge.fit(opinions[:, nodes], np.eye(len(opinions))[0], SMOOTHING_SPREAD)
    alone = judge.fit(opinions[:1, nodes], np.ones(1), SMOOTHING_SPREAD)
    if pool.lead_over(alone.losses) <= SMOOTHING_BAR:
        return logits, {}
    weights = dict(zip(heard, pool.weights[1:].tolist(), strict=True))
    return np.tensordot(pool.weights, opinions, 1) + pool.bias, weights
