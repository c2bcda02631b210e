"""Classifying nodes by the known labels near them."""

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import choose_on_validation
from graphchorus.methods.costs import Cost
from graphchorus.methods.propagation import normalised_adjacency

REACHES = (0.9, 0.5, 0.1)
"""The candidates for α. The first stands where there are no validation labels."""


class LabelPropagation(Classifier):
    """The control without features or learning (Zhou et al., 2004): F = Σₖ αᵏ Âᵏ Y.

    Y holds the training labels. A node's scores are the classes' shares of the labels that reach
    it, or of all training labels if none does. Validation chooses α from 0.9, 0.5 and 0.1.
    """

    uses = frozenset({"labels", "weights"})
    control = True

    steps: int = Field(30, gt=0)
    """The most edges that a label travels."""

    def cost(self, stats: GraphStats) -> Cost:
        products = self.steps * (stats.classes + 1) * (2 * stats.edges + 8 * stats.nodes)
        return Cost.for_size(stats).plus(stats.nodes * stats.classes / 10_000, products / 1e9)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        adjacency, train = normalised_adjacency(graph), labels.train
        # A last column counts the labelled nodes, which may each have several classes.
        spread = np.zeros((graph.n_nodes, labels.n_classes + 1))
        spread[train.nodes] = np.column_stack([train.membership, np.ones(len(train))])
        # So faint that it counts only where no label arrives.
        everywhere = 1e-200 * spread.mean(axis=0)
        tried = REACHES if len(labels.valid) else REACHES[:1]
        sums = [spread + everywhere for _ in tried]
        for step in range(1, self.steps + 1):
            spread = adjacency @ spread
            for total, reach in zip(sums, tried, strict=True):
                total += reach**step * spread
        candidates = [total[:, :-1] / total[:, -1:] for total in sums]
        winner, scores = choose_on_validation(candidates, labels.valid, context.rng)
        context.notes["reach"] = tried[winner]
        return scores
