import numpy as np

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.classifiers._costs import of_tables
from graphchorus.methods.costs import Cost


class Majority(Classifier):
    """The chance control: every node gets the classes' shares of the training labels."""

    control = True

    def cost(self, stats: GraphStats) -> Cost:
        return of_tables(stats, 3, 3)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        shares = labels.train.membership.mean(axis=0)
        # Among equally common classes, all nodes get the same one, drawn by chance.
        nudge = 1e-6 * context.rng.permutation(len(shares)) / len(shares)
        return np.tile(shares + nudge, (graph.n_nodes, 1))

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        return np.tile(learned["scores"][0], (graph.n_nodes, 1))
