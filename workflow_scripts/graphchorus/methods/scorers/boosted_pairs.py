"""Gradient-boosted trees on features of pairs."""

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.ranker.ranker import Negatives, Ranker


class BoostedPairs(Ranker):
    """Boosted trees on a pair's paths, degrees, PageRank, low-rank fit, direction and attributes.

    It is the chorus's ranker without members. The score is the log-odds of a link against a
    uniformly drawn non-edge. See [the ranker](boosted-pairs.md).
    """

    negatives: Negatives = "uniform"
    """The non-edges to learn from: any (best for AUC), or mostly near ones (for the top ranks)."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        return self.train(graph, [self.negatives], graph.edges[:0], context)

    def score_new(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return self.log_odds(graph, model, [self.negatives], pairs, [], context.memory).ravel()
