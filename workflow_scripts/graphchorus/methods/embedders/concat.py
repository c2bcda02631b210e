"""Several embeddings side by side."""

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder, Entry, Need, as_members
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.embedders._costs import USUAL_DIMENSIONS

PAPER_MEMBERS = ("deepwalk", "node2vec", "line")


class Concat(Embedder):
    """X = [Z₁ ‖ Z₂ ‖ …], the members' vectors joined as they are (Chang and Wang, 2022)."""

    rule = "concatenate_embeddings"
    seeded = False

    members: tuple[Entry, ...] = Field(PAPER_MEMBERS, exclude=True, min_length=1)
    """The embedders to join, in order."""

    def needs(self) -> dict[str, Need]:
        return as_members(self.members, Embedder)

    def cost(self, stats: GraphStats) -> Cost:
        joined = table_mb(stats.nodes, USUAL_DIMENSIONS * len(self.members))
        return Cost.for_size(stats).plus(2 * joined, joined / 200)

    def embed(self, graph: Graph, context: Context) -> Floats:
        return np.hstack(context.members("vectors"))
