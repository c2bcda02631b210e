"""Classifying edges by any scikit-learn classifier on their vectors."""

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, EdgeClassifier
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads.estimator_labels import EstimatorLabels
from graphchorus.methods.heads.logistic_edges import LogisticEdges
from graphchorus.methods.vectors import edge_vectors


class EstimatorEdges(EdgeClassifier, EstimatorLabels):
    own_vectors: bool = False

    def cost(self, stats: GraphStats) -> Cost:
        return LogisticEdges().cost(stats)

    def vectors(self, graph: Graph, context: Context) -> Floats:
        return edge_vectors(graph, context.inputs["embedding"], self.own_vectors)

    def classify_pairs(
        self, graph: Graph, learned: Arrays, pairs: Pairs, context: Context
    ) -> Floats:
        vectors = context.inputs["embedding"]["vectors"][pairs].mean(axis=1)
        return self.scores_of(vectors, learned, bool(learned["several"]))
