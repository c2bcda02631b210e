"""What a node's neighbours, in the graph and in the feature graph, say about its classes."""

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.graph.features import is_bag_of_words, normalise_rows, own_features, raw_features
from graphchorus.graph.graph import Graph
from graphchorus.methods.ensembles._pooling import opinion


class Neighbours:
    """The feature graph joins nodes through each word that they share, so it is never built."""

    def __init__(self, graph: Graph, multi_label: bool) -> None:
        self.multi_label = multi_label
        self.mean, self.isolated = normalise_rows(graph.adjacency), graph.degrees == 0
        wordy = graph.features is not None and is_bag_of_words(raw_features(graph))
        self.words = own_features(graph) if wordy else None

    def opinions(self, beliefs: Floats) -> dict[str, Floats]:
        """Logits to add, from every node's probabilities. An isolated node hears itself."""
        usual = beliefs.mean(axis=0)

        def surprise(shares: Floats) -> Floats:
            return opinion(shares, self.multi_label) - opinion(usual, self.multi_label)

        heard = {"graph": surprise(np.where(self.isolated[:, None], beliefs, self.mean @ beliefs))}
        if self.words is not None:
            users = self.words.T.sign()
            shares = (users @ beliefs + usual) / (users.sum(axis=1)[:, None] + 1)
            heard["features"] = self.words @ surprise(shares)
        return heard
