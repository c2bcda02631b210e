import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.scorers._columns import rounded
from graphchorus.methods.scorers._walk_sums import WalkSums, arcs, walk_sums_times


class Pagerank(WalkSums):
    """Rooted PageRank (Liben-Nowell and Kleinberg, 2007): s(u, v) = πᵤ(v) + πᵥ(u).

    πᵤ(v) is the share of its time that a walk spends at v, if it follows edges in proportion to
    their weights and now and then restarts from u, as it also does at a dead end. On a directed
    graph the walk follows direction, and s(u, v) = πᵤ(v).
    """

    uses = frozenset({"weights", "direction"})

    damping: float = Field(0.85, gt=0, le=0.99)
    """The chance that the walk takes another step, and does not restart."""

    def sweeps(self) -> float:
        return 17 / (1 - self.damping)

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        a = arcs(graph)
        strengths = a.sum(axis=1)
        strengths[strengths == 0] = 1
        onwards = (sparse.diags_array(self.damping / strengths) @ a).tocsr()
        visits_per_restart = 1 + walk_sums_times(onwards, np.ones((graph.n_nodes, 1)))[:, 0]

        u, v = (pairs := graph.decode(graph.encode(pairs))).T
        scores = ((u == v) + self.walk_sums(graph, onwards, pairs)) / visits_per_restart[u]
        if not graph.directed:
            # The walk is reversible, so πᵥ(u) needs no solve of its own.
            scores += scores * strengths[u] / strengths[v]
        return rounded(scores)
