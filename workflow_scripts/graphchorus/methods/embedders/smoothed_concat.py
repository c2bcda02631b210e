"""Joined embeddings, averaged over two hops without any training."""

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder, Entry, Need
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.embedders._costs import UNCACHED, USUAL_DIMENSIONS
from graphchorus.methods.embedders.concat import PAPER_MEMBERS, Concat
from graphchorus.methods.propagation import normalised_adjacency


class SmoothedConcat(Embedder):
    """Z = Â²X, where X joins the members' vectors and Â = D^-½ (A + I) D^-½.

    This is `gcn_stack` without its weights, so the gap between the two is what training adds.

    Its work is linear in the edges, but ten times as many can take 30 times as long, while the
    vectors outgrow the CPU's caches.
    """

    rule = "stack_embeddings"
    uses = frozenset({"weights"})
    seeded = False

    members: tuple[Entry, ...] = Field(PAPER_MEMBERS, exclude=True, min_length=1)
    """The embedders to join, in order."""

    def needs(self) -> dict[str, Need]:
        return {"concat": Need(Concat(members=self.members))}

    def cost(self, stats: GraphStats) -> Cost:
        columns = USUAL_DIMENSIONS * len(self.members)
        joined = table_mb(stats.nodes, columns)
        return Cost.for_size(stats).plus(3 * joined, joined / 200 + stats.edges * columns / 5e8)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.cost(stats).too_slow(UNCACHED)

    def embed(self, graph: Graph, context: Context) -> Floats:
        a_hat = normalised_adjacency(graph).astype(np.float32)
        return np.asarray(a_hat @ (a_hat @ context.inputs["concat"]["vectors"]))
