"""An embedding by random projection, for graphs that are too large for any other."""

from functools import partial
from itertools import product

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.costs import Cost, table_mb

PIECES, ROWS_AT_ONCE = 8, 8192
SIGNS = np.array(list(product((1, -1, 0, 0), repeat=4)), np.float32)
"""Four entries of R for each random byte."""


class Fastrp(Embedder):
    """FastRP (Chen et al., 2019): Σₖ αₖ unit(Aᵏ D^β R), in a few passes over the edges.

    A is a step of a random walk, D holds the degrees, and R is random: ±1 in half of its
    entries, and else 0. `unit` scales each row to length 1. Direction is ignored.
    """

    uses = frozenset({"weights"})

    dimensions: int = Field(128, gt=0)
    """The length of each node's vector."""
    step_weights: tuple[float, ...] = Field((0, 0, 1, 1), min_length=1)
    """α: what walks of one step, two steps and so on count for."""
    degree_power: float = Field(0.0, ge=-2, le=2)
    """β. Below 0, hubs count for less."""

    def cost(self, stats: GraphStats) -> Cost:
        cells = (stats.nodes + stats.edges) * self.dimensions * len(self.step_weights)
        own = Cost.for_size(stats).plus(3 * table_mb(stats.nodes, self.dimensions), cells / 2e9)
        return own._replace(threads=PIECES if own.seconds > 10 else 1)

    def embed(self, graph: Graph, context: Context) -> Floats:
        from graphchorus.kernels.averaging import average_neighbours
        from graphchorus.kernels.blocks import zero_table
        from graphchorus.kernels.thread_pool import ThreadPool

        a, n = graph.adjacency, graph.n_nodes
        table, means, sums = (zero_table(n, self.dimensions) for _ in range(3))
        for start in range(0, n, ROWS_AT_ONCE):
            rows = table[start : start + ROWS_AT_ONCE]
            draws = np.frombuffer(context.rng.bytes(rows.size // 4), np.uint8)
            SIGNS.take(draws, 0, rows.reshape(-1, 4), "clip")
            rows[:, self.dimensions :] = 0
        if self.degree_power:
            table *= (graph.degrees.clip(min=1)[:, None] ** self.degree_power).astype(np.float32)
        arcs = a.indptr.astype(np.int32, copy=False), a.indices.astype(np.int32, copy=False), a.data
        bounds = np.append(np.searchsorted(a.indptr, np.arange(PIECES) * a.nnz // PIECES), n)
        with ThreadPool(PIECES) as pool:
            for share in map(float, self.step_weights):
                step = partial(average_neighbours, *arcs, table, means, sums, share)
                pool.map(step, bounds[:-1], bounds[1:])
                table, means = means, table
        return sums[:, : self.dimensions]
