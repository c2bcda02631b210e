import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.ends import from_each_source, is_symmetric, source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, LinkScorer


class Popularity(LinkScorer):
    """The "best sellers" control: s(u, v) is the number of sources that link to v.

    Where a link has no direction, both ways add up.
    """

    seeded = False
    control = True
    uses = frozenset({"direction"})

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        counts = _counts(graph, context)[source_first(graph, pairs)]
        return np.asarray(counts.sum(axis=1) if is_symmetric(graph) else counts[:, 1])

    def scores_tables(self, stats: GraphStats) -> bool:
        return True

    def score_targets(self, graph: Graph, model: Arrays, sources: Ints, context: Context) -> Floats:
        counts = _counts(graph, context)
        own = counts[sources, None] * is_symmetric(graph)
        return np.asarray(own + (counts if graph.sides is None else counts[graph.sides]))


def _counts(graph: Graph, context: Context) -> Floats:
    if "counts" not in context.memory:
        targets = from_each_source(graph, graph.edges)[:, 1]
        context.memory["counts"] = np.bincount(targets, minlength=graph.n_nodes).astype(np.float32)
    return np.asarray(context.memory["counts"])
