"""Classifying nodes by the known labels near them."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.size import is_large, row_blocks
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import choose_on_validation
from graphchorus.methods.classifiers._costs import of_passes
from graphchorus.methods.costs import Cost
from graphchorus.methods.propagation import normalised_adjacency, powers

REACHES = (0.9, 0.5, 0.1)
"""The candidates for α. The first stands where there are no validation labels."""
ENOUGH_STEPS = 10


class LabelPropagation(Classifier):
    """The control without features or learning (Zhou et al., 2004): F = Σₖ αᵏ Âᵏ Y.

    Y holds the training labels. A node's scores are the classes' shares of the labels that reach
    it, or of all training labels if none does; of numbers, it gets the weighted mean. Validation
    chooses α from 0.9, 0.5 and 0.1.
    """

    uses = frozenset({"labels", "weights"})
    control = True
    rescores = True
    takes_numbers = True

    steps: int = Field(30, gt=0)
    """The most edges that a label travels. A large graph gets 10, and more only to reach nodes."""

    def cost(self, stats: GraphStats) -> Cost:
        if is_large(stats):
            return of_passes(stats, 10 + min(self.steps, ENOUGH_STEPS), 12)
        products = self.steps * (stats.classes + 1) * (2 * stats.edges + 8 * stats.nodes)
        return Cost.for_size(stats).plus(stats.nodes * stats.classes / 10_000, products / 1e9)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        tried = REACHES if len(labels.valid) else REACHES[:1]
        shares = labels.train.membership.mean(axis=0)
        candidates = self._propagated(graph, labels, shares, tried)
        winner, scores = choose_on_validation(candidates, labels.valid, context.rng)
        context.notes["reach"] = tried[winner]
        context.learned.update(reach=np.array(tried[winner]), shares=shares)
        return scores

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        return self._propagated(graph, labels, learned["shares"], [float(learned["reach"])])[0]

    def _propagated(
        self, graph: Graph, labels: KnownLabels, shares: Floats, reaches: Sequence[float]
    ) -> list[Floats]:
        adjacency, train = normalised_adjacency(graph), labels.train
        # A last column counts the labelled nodes, which may each have several classes.
        spread = np.zeros((graph.n_nodes, labels.n_classes + 1))
        spread[train.nodes] = np.column_stack([train.membership, np.ones(len(train))])
        # So faint that it counts only where no label arrives.
        sums = [spread + 1e-200 * np.append(shares, 1) for _ in reaches]
        informed = 0
        for step, reached in enumerate(powers(adjacency, spread, self.steps), 1):
            for rows in row_blocks(graph.n_nodes):
                block = np.ascontiguousarray(reached[rows], np.float64)
                for total, reach in zip(sums, reaches, strict=True):
                    total[rows] += reach**step * block
            before, informed = informed, int(np.count_nonzero(reached[:, -1]))
            if is_large(graph) and step >= ENOUGH_STEPS and informed <= before:
                break
        return [total[:, :-1] / total[:, -1:] for total in sums]
