"""Scoring a class by where walks from its known members go."""

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.classifiers._costs import of_passes
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.propagation import product, with_entries

CLASSES_AT_ONCE = 64


class RandomWalk(Classifier):
    """The control of closeness: random walk with restart (Köhler et al., 2008).

    A walk starts at a known member, and ends after each step with the chance `restart`. A node's
    odds are in proportion to its visits. Where a node has one class, the commonest class takes
    what the others leave, so that it has no part in how they rank the nodes.
    """

    uses = frozenset({"labels", "weights"})
    control = True
    rescores = True
    seeded = False

    restart: float = Field(0.75, gt=0, lt=1)
    """The chance of starting again after a step."""
    steps: int = Field(8, gt=0)
    """The most steps of a walk."""

    def cost(self, stats: GraphStats) -> Cost:
        if is_large(stats):
            return of_passes(stats, 2 * self.steps, 5)
        products = self.steps * stats.classes * (2 * stats.edges + 8 * stats.nodes)
        return Cost.for_size(stats).plus(3 * table_mb(stats.nodes, stats.classes), products / 2e9)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        context.learned["commonest"] = labels.train.membership.sum(axis=0).argmax()
        return self.reclassify(graph, labels, context.learned, context)

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        a, strengths = graph.adjacency, graph.adjacency.sum(axis=1)
        shares = (1 / np.where(strengths > 0, strengths, 1))[a.indices]
        step = with_entries(a, np.multiply(shares, a.data, shares).astype(np.float32))
        scores = np.zeros((graph.n_nodes, labels.n_classes), np.float32)
        scores[labels.train.nodes] = labels.train.membership
        for first in range(0, labels.n_classes, CLASSES_AT_ONCE):
            block = scores[:, first : first + CLASSES_AT_ONCE]
            walkers, visits = block.copy(), np.zeros(block.shape, np.float32)
            for _ in range(self.steps):
                walkers = product(step, walkers)
                visits += self.restart * walkers
                walkers *= 1 - self.restart
            block[:] = visits / (1 + visits)
        if not labels.multi_label:
            scores[:, learned["commonest"]] = 0
            scores /= max(labels.n_classes - 1, 1)
            scores[:, learned["commonest"]] = 1 - scores.sum(axis=1)
        return scores
