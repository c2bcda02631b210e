"""Extracting the training pairs' subgraphs, once for all the models that read them."""

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Ints
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Method, Need
from graphchorus.methods.costs import Cost
from graphchorus.methods.preparations.training_pairs import TrainingPairs

CROWDED_DEGREE = 32
"""If the ends of an edge have more neighbours than this on average, one hop fills a subgraph."""
DEGREE_BUDGET = 2000
"""By default, a subgraph has no more nodes than this over the mean degree."""
SMALLEST_CAP, LARGEST_CAP = 40, 100
"""The range of that default."""
NODE_LIMIT = 10_000
"""The most that can be asked for. Nodes are numbered in 16 bits within a subgraph."""


class TrainingSubgraphs(Method):
    """Each training pair's enclosing subgraph, without the pair's own edge.

    The result holds the arrays of `Subgraphs`, and the `reach` that other pairs must be given too.
    """

    rule = "extract_subgraphs"
    for_training = True

    pairs: TrainingPairs = Field(default_factory=TrainingPairs, exclude=True)
    """The pairs to enclose."""
    hops: int | None = Field(None, gt=0)
    """How far a subgraph reaches. By default 2, or 1 on a crowded graph."""
    max_nodes: int | None = Field(None, gt=2, le=NODE_LIMIT)
    """The most nodes in a subgraph. By default, the denser the graph, the fewer."""

    def needs(self) -> dict[str, Need]:
        return {"pairs": Need(self.pairs)}

    def cost(self, stats: GraphStats) -> Cost:
        # A buffer that grows is briefly held twice.
        mem_mb = 2 * self.usual_megabytes(stats)
        return Cost.for_size(stats).plus(mem_mb, 0.3 + self.count(stats) / 50_000)

    def count(self, stats: GraphStats) -> int:
        """The most subgraphs that there can be."""
        return 2 * min(self.pairs.max_links, stats.edges)

    def usual_size(self, stats: GraphStats) -> tuple[float, float]:
        """About how many nodes and entries a subgraph has."""
        degree = max(2 * stats.edges / max(stats.nodes, 1), 1)
        # An edge's end has more neighbours than the average node, and fewer than the largest hub.
        ring = degree + np.sqrt(degree * stats.max_degree)
        reached = ring * degree ** (min(self.hops or 2, 10) - 1)
        cap = self.max_nodes or np.clip(DEGREE_BUDGET / degree, SMALLEST_CAP, LARGEST_CAP)
        nodes = 0.6 * min(reached, cap, stats.nodes)
        return nodes, nodes * min(degree, nodes)

    def megabytes(self, stats: GraphStats) -> int:
        """An upper bound on the size of the result."""
        nodes = min(self.max_nodes or LARGEST_CAP, stats.nodes)
        entries = min(nodes * min(nodes, stats.max_degree), 2 * stats.edges)
        return self.count(stats) * (16 * nodes + 2 * entries) // 10**6

    def usual_megabytes(self, stats: GraphStats) -> float:
        """Few subgraphs are both full and dense."""
        return self.megabytes(stats) / 4

    def fit(self, graph: Graph, context: Context) -> Arrays:
        from graphchorus.kernels.subgraphs import Reach, enclosing_subgraphs

        hops = self.hops or _usual_hops(graph.degrees)
        cap = self.max_nodes or _usual_cap(graph.degrees)
        reach = Reach(hops, cap, cap, seed=int(context.rng.integers(2**62)))
        a, pairs = graph.adjacency, context.inputs["pairs"]["pairs"]
        subgraphs = enclosing_subgraphs(a.indptr, a.indices, pairs, reach)
        context.notes.update(hops=hops, max_nodes=cap)
        if (np.diff(subgraphs.starts) == cap).any():
            context.notes["caps"] = {"max_nodes": cap}
        return {**subgraphs._asdict(), "reach": np.array(reach)}


def _usual_hops(degrees: Ints) -> int:
    return 1 if (degrees**2).sum() > CROWDED_DEGREE * degrees.sum() else 2


def _usual_cap(degrees: Ints) -> int:
    affordable = DEGREE_BUDGET * np.count_nonzero(degrees) // max(degrees.sum(), 1)
    return int(np.clip(affordable, SMALLEST_CAP, LARGEST_CAP))
