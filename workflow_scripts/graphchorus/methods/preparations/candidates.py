"""The pairs worth scoring, out of all that are not linked."""

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Ints
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import are_non_edges, count_non_edges, sample_non_edges
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Method
from graphchorus.methods.costs import Cost

MAX_PAIRS = 3_000_000
"""On a large graph the cap per node shrinks to stay near this, though never below 3."""
FANOUT, FRONTIER = 256, 32


class Candidates(Method):
    """For each node, the non-neighbours that walks of two or three steps reach most often.

    A graph small enough gives all non-edges between nodes that have a link. A directed one adds
    the reverse of every one-way edge, and proposes each pair both ways.
    """

    rule = "propose_candidates"

    per_node: int = Field(50, gt=0)
    """The most candidates that one node proposes."""

    def count(self, stats: GraphStats) -> int:
        """About how many there are, at most."""
        return min(stats.non_edges, self._cap(stats.nodes) * stats.nodes * (1 + stats.directed))

    def cost(self, stats: GraphStats) -> Cost:
        count = self.count(stats)
        return Cost.for_size(stats).plus(count / 10_000, 0.3 + stats.nodes / 10**5 + count / 3e6)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        linked = graph.degrees > 0
        if (count := count_non_edges(graph, linked)) <= self.per_node * linked.sum():
            return {"pairs": sample_non_edges(graph, count, context.rng, linked)}
        pairs = self._nearby(graph, context.rng)
        if graph.sides is not None:
            pairs = np.where(graph.sides[pairs[:, :1]], pairs[:, ::-1], pairs)
        elif graph.directed:
            pairs = np.concatenate([pairs, pairs[:, ::-1], graph.edges[:, ::-1]])
        distinct = graph.only(pairs).edges
        return {"pairs": context.rng.permutation(distinct[are_non_edges(graph, distinct)])}

    def _cap(self, n_nodes: int) -> int:
        return min(self.per_node, max(MAX_PAIRS // n_nodes, 3))

    def _nearby(self, graph: Graph, rng: np.random.Generator) -> Ints:
        from graphchorus.kernels.candidates import nearest_unlinked

        # Shuffling each row, and not the nodes, keeps whatever locality the numbering has.
        order, a = rng.permutation(graph.n_nodes), graph.adjacency
        shuffled = order[a[:, order].sorted_indices().indices].astype(np.int32)
        side = np.zeros(len(order), bool) if graph.sides is None else graph.sides
        cap = self._cap(graph.n_nodes)
        found = nearest_unlinked(a.indptr.astype(np.int32), shuffled, side, cap, FANOUT, FRONTIER)
        return np.column_stack([(found >= 0).nonzero()[0], found[found >= 0]])
