"""Scoring classes by how well connected a node is, and by nothing else."""

import numpy as np

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.classifiers._costs import of_tables
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.linear import probabilities


class Degree(Classifier):
    """The control of popularity: a linear discriminant on the logarithm of the degree.

    It ranks hubs first for a class whose members have more neighbours than usual, or else last.
    """

    control = True
    rescores = True
    seeded = False

    def cost(self, stats: GraphStats) -> Cost:
        if is_large(stats):
            return of_tables(stats, 4, 10)
        cells = stats.nodes * stats.classes
        return Cost.for_size(stats).plus(4 * table_mb(cells, 1), cells / 5e7)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        train = labels.train
        x = np.log1p(graph.degrees[train.nodes])
        centre, sizes = x.mean(), train.membership.sum(axis=0)
        leads = ((x - centre).astype(np.float32) @ train.membership) / sizes.clip(min=1)
        slopes = leads / max(x.var(), 0.1)
        rates = train.base_rates
        priors = np.log(rates / (1 - rates) if labels.multi_label else rates)
        intercepts = priors - slopes * (centre + leads / 2)
        context.learned["weights"] = np.array([slopes, intercepts], np.float32)
        return self.reclassify(graph, labels, context.learned, context)

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        slopes, intercepts = learned["weights"]
        x = np.log1p(graph.degrees, dtype=np.float32)[:, None]
        return probabilities(x * slopes + intercepts, labels.multi_label)
