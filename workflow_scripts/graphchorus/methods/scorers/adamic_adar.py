import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.scorers._neighbours import sum_over_shared


class AdamicAdar(LinkScorer):
    """The index of Adamic and Adar (2003): s(u, v) = Σ 1 / log deg z over shared neighbours z."""

    seeded = False

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return sum_over_shared(graph, pairs, 1 / np.log(graph.degrees.clip(min=2)))
