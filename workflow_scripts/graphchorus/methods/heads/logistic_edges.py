"""Classifying edges by logistic regression on their vectors."""

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, EdgeClassifier
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import regression
from graphchorus.methods.heads.logistic_labels import classify_vectors


class LogisticEdges(EdgeClassifier):
    """Logistic regression on each edge's own vector, or else on the mean of its ends' vectors."""

    own_vectors: bool = False

    def cost(self, stats: GraphStats) -> Cost:
        known = stats.training_share * stats.edges
        return regression(stats, stats.edges, known, stats.edge_classes or stats.classes)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        embedding = context.inputs["embedding"]
        if self.own_vectors:
            return classify_vectors(embedding["edge_vectors"], labels, context)
        return classify_vectors(embedding["vectors"][graph.edges].mean(axis=1), labels, context)
