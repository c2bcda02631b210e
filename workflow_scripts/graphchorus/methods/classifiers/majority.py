import numpy as np

from graphchorus.arrays import Floats
from graphchorus.data.labels import KnownLabels
from graphchorus.data.network import Network
from graphchorus.methods.base import Classifier, Context


class Majority(Classifier):
    """The chance control: every node gets the classes' shares of the training labels."""

    seeded = False
    control = True

    def classify(self, network: Network, labels: KnownLabels, context: Context) -> Floats:
        return np.tile(labels.train.membership.mean(axis=0), (network.n_nodes, 1))
