"""DeepWalk on the line graph: edge vectors without DPBCNE's coupling."""

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, EdgeEmbedder
from graphchorus.methods.embedders._corpus import Walker
from graphchorus.methods.embedders._line_graph import incidence, line_graph_walker
from graphchorus.methods.embedders._skipgram import GENSIM_LONGEST_SENTENCE, SkipGram


class LineGraphDeepWalk(EdgeEmbedder, SkipGram):
    """DeepWalk (Link) of Ni et al. (2021): edges that meet on walks get similar vectors.

    A walk goes uniformly to another edge at either end, whatever its weight or direction. The
    paper gives no node vectors; ours are the mean of a node's edges'.

    Its work is linear in the edges, but ten times as many can take 20 times as long, while the
    vectors outgrow the CPU's caches.
    """

    uses = frozenset()

    walks: int = Field(5, gt=0)
    """Walks that start from each edge."""
    length: int = Field(40, ge=2, le=GENSIM_LONGEST_SENTENCE)
    """Edges in each walk."""
    window: int = Field(5, gt=0)
    """The most steps between two edges of a walk that count as a pair."""
    rate: float = Field(0.05, gt=0, le=1)
    """The first learning rate, which falls linearly to almost zero."""

    def n_starts(self, stats: GraphStats) -> int:
        return stats.edges

    def walker(self, graph: Graph, context: Context) -> Walker:
        return line_graph_walker(graph)

    def embed_both(self, graph: Graph, context: Context) -> tuple[Floats, Floats]:
        edges: Floats = np.zeros((0, self.dimensions), np.float32)
        if count := len(graph.edges):
            edges = self.train(self.walker(graph, context), count, np.arange(count), context.rng)
        edges_at = incidence(graph)
        return edges_at @ edges / np.maximum(edges_at.sum(axis=1), 1)[:, None], edges
