"""The pairs worth scoring, out of all that are not linked."""

import numpy as np
from pydantic import Field

from graphchorus.arrays import Arrays, Ints
from graphchorus.data.facts import Facts
from graphchorus.data.negatives import are_non_edges, count_non_edges, sample_non_edges
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, Step
from graphchorus.methods.costs import Cost

MAX_PAIRS = 3_000_000
"""On a large graph the cap per node shrinks to stay near this, though never below 3."""
FANOUT, FRONTIER = 256, 32


class Candidates(Step):
    """For each node, the non-neighbours that walks of two or three steps reach most often.

    A graph small enough gives all non-edges between nodes that have a link. A directed one adds
    the reverse of every one-way edge, and proposes each pair both ways.
    """

    rule = "propose_candidates"

    per_node: int = Field(50, gt=0)
    """The most candidates that one node proposes."""

    def count(self, facts: Facts) -> int:
        """About how many there are, at most."""
        return min(facts.non_edges, self._cap(facts.nodes) * facts.nodes * (1 + facts.directed))

    def cost(self, facts: Facts) -> Cost:
        count = self.count(facts)
        return Cost.for_size(facts).plus(count / 10_000, 0.3 + facts.nodes / 10**5 + count / 3e6)

    def run(self, network: Network, context: Context) -> Arrays:
        linked = network.degrees > 0
        if (count := count_non_edges(network, linked)) <= self.per_node * linked.sum():
            return {"pairs": sample_non_edges(network, count, context.rng, linked)}
        pairs = self._nearby(network, context.rng)
        if network.sides is not None:
            pairs = np.where(network.sides[pairs[:, :1]], pairs[:, ::-1], pairs)
        elif network.directed:
            pairs = np.concatenate([pairs, pairs[:, ::-1], network.edges[:, ::-1]])
        distinct = network.only(pairs).edges
        return {"pairs": context.rng.permutation(distinct[are_non_edges(network, distinct)])}

    def _cap(self, n_nodes: int) -> int:
        return min(self.per_node, max(MAX_PAIRS // n_nodes, 3))

    def _nearby(self, network: Network, rng: np.random.Generator) -> Ints:
        from graphchorus.kernels.candidates import nearest_unlinked

        # Shuffling each row, and not the nodes, keeps whatever locality the numbering has.
        order, a = rng.permutation(network.n_nodes), network.adjacency
        shuffled = order[a[:, order].sorted_indices().indices].astype(np.int32)
        side = np.zeros(len(order), bool) if network.sides is None else network.sides
        cap = self._cap(network.n_nodes)
        found = nearest_unlinked(a.indptr.astype(np.int32), shuffled, side, cap, FANOUT, FRONTIER)
        return np.column_stack([(found >= 0).nonzero()[0], found[found >= 0]])
