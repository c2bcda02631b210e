import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Context, Regressor


class Mean(Regressor):
    """The chance control for numbers: every node gets the mean of the training labels."""

    control = True
    seeded = False

    def regress(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        return np.full(graph.n_nodes, labels.train.values.mean())
