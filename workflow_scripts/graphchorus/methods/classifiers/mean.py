import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Regressor
from graphchorus.methods.classifiers._costs import of_tables
from graphchorus.methods.costs import Cost


class Mean(Regressor):
    """The chance control for numbers: every node gets the mean of the training labels."""

    control = True
    seeded = False

    def cost(self, stats: GraphStats) -> Cost:
        return of_tables(stats, 3, 3)

    def regress(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        return np.full(graph.n_nodes, labels.train.values.mean())
