"""Joining several lists of pairs."""

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, Method


class PairUnion(Method):
    """The pairs of all its inputs, each once."""

    rule = "propose_candidates"
    seeded = False

    def fit(self, graph: Graph, context: Context) -> Arrays:
        pairs = np.concatenate([own["pairs"] for own in context.inputs.values()])
        return {"pairs": source_first(graph, graph.only(pairs).edges)}
