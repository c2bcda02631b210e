"""struc2vec: skip-gram on walks among nodes that play similar roles."""

from functools import partial

import numpy as np
from pydantic import Field

from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.costs import Cost
from graphchorus.methods.embedders._corpus import Walker
from graphchorus.methods.embedders._skipgram import SkipGram
from graphchorus.methods.heads.settings import Head


class Struc2vec(SkipGram):
    """struc2vec (Ribeiro, Saverese and Figueiredo, 2017): close vectors for similar roles.

    fₖ(u, v) = fₖ₋₁(u, v) + DTW of the sorted degrees of the nodes k hops from u and from v. Layer k
    joins nodes of nearby degree with weight exp(−fₖ), however far apart they are in the graph.
    By default the layers fold into the aggregated graph of Zhang, Zhao and Shi (2022). Our reading
    of it is W ← (1 − λ) W + λ Pₖ from W = P₀, where Pₖ is layer k with rows that sum to 1 and λ is
    the chance of going up from the layer below. Weights and direction are ignored.

    Two defaults depart from the papers, which have `breadth: 1` and `hierarchical_softmax: true`.
    On validation labels, comparing more nodes was more accurate, and negatives were as accurate.

    Where the rings reach most of the graph, time follows nodes × edges.
    """

    uses = frozenset()

    head: Head = Field("logistic_average", exclude=True)
    """How two vectors score a link. It is learnt, since similar roles need not be linked."""
    dimensions: int = Field(32, gt=0)
    """The length of each node's vector."""
    layers: int = Field(6, gt=0)
    """Rings that are compared, counting the node itself as the first."""
    breadth: int = Field(4, gt=0)
    """Each node is compared with this × log₂ n others on either side of it in degree order."""
    multilayer: bool = False
    """Walk up and down the layers, as the 2017 paper does, and not on the aggregated graph."""

    def cost(self, stats: GraphStats) -> Cost:
        comparisons = int(stats.nodes * self.breadth * np.log2(stats.nodes + 1) * self.layers)
        # A search from every node, then warping, whose table grows with the distinct degrees.
        operations = (stats.nodes + comparisons // 10) * stats.edges
        # The distances take most of the time, on one thread.
        return super().cost(stats).plus(comparisons / 25_000, operations / 9e8)._replace(threads=1)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.cost(stats).too_slow("its time follows nodes × edges")

    def walker(self, graph: Graph, context: Context) -> Walker:
        from graphchorus.kernels.multilayer_walks import multilayer_walks
        from graphchorus.kernels.walks import first_order_walks
        from graphchorus.methods.embedders._layers import Layers

        layers = Layers.of(graph, self.layers, self.breadth, context.rng)
        if not self.multilayer:
            return partial(first_order_walks, layers.transitions(layers.aggregated()))
        steps = np.stack([layers.steps(k) for k in range(self.layers)])
        climb = np.stack([layers.climb(k) for k in range(self.layers)])
        return partial(multilayer_walks, layers.transitions(steps), climb, layers.depths)
