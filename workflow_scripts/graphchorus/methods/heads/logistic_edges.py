"""Classifying edges by logistic regression on their vectors."""

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, EdgeClassifier
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import regression
from graphchorus.methods.heads.logistic_labels import LogisticLabels
from graphchorus.methods.vectors import edge_vectors


class LogisticEdges(EdgeClassifier, LogisticLabels):
    """Logistic regression on each edge's own vector, or else on the mean of its ends' vectors."""

    own_vectors: bool = False

    def cost(self, stats: GraphStats) -> Cost:
        known = stats.training_share * stats.edges
        return regression(stats, stats.edges, known, stats.edge_classes or stats.classes)

    def vectors(self, graph: Graph, context: Context) -> Floats:
        return edge_vectors(graph, context.inputs["embedding"], self.own_vectors)

    def classify_pairs(
        self, graph: Graph, learned: Arrays, pairs: Pairs, context: Context
    ) -> Floats:
        vectors = context.inputs["embedding"]["vectors"][pairs].mean(axis=1)
        return self.scores_of(vectors, learned, bool(learned["several"]))
