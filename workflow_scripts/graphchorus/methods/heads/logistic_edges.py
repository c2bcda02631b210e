"""Classifying edges by logistic regression on their vectors."""

from graphchorus.arrays import Floats
from graphchorus.data.facts import Facts
from graphchorus.data.labels import KnownLabels
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, EdgeClassifier
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import regression
from graphchorus.methods.heads.logistic_labels import classify_vectors


class LogisticEdges(EdgeClassifier):
    """Logistic regression on each edge's own vector, or else on the mean of its ends' vectors."""

    own_vectors: bool = False

    def cost(self, facts: Facts) -> Cost:
        known = facts.training_share * facts.edges
        return regression(facts, facts.edges, known, facts.edge_classes or facts.classes)

    def classify(self, network: Network, labels: KnownLabels, context: Context) -> Floats:
        embedding = context.inputs["embedding"]
        if self.own_vectors:
            return classify_vectors(embedding["edge_vectors"], labels, context)
        return classify_vectors(embedding["vectors"][network.edges].mean(axis=1), labels, context)
