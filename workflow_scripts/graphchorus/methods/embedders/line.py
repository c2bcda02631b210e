"""LINE: vectors that predict a node's own edges."""

from functools import partial
from itertools import repeat
from operator import call
from typing import Literal

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.embedders._costs import UNCACHED, padded, step_seconds
from graphchorus.methods.vectors import unit_rows

SAMPLES_PER_CALL = 2**22
_LEAST_SECONDS_FOR_THREADS = 60


class Line(Embedder):
    """LINE (Tang et al., 2015): raise log σ(uᵢ·vⱼ) + Σₖ log σ(−uᵢ·vₙₖ) on edges drawn by weight.

    In the first order v is u, so linked nodes become alike. In the second, v is a table of its
    own, so nodes with the same neighbours do. Negatives are drawn by weighted degree^¾, and each
    order's vectors are scaled to length 1. Unlike the paper, this ignores direction and does not
    link nodes of low degree to their neighbours' neighbours.

    Its work is linear in the edges, but ten times as many can take 20 times as long, while the
    vectors outgrow the CPU's caches.
    """

    uses = frozenset({"weights"})

    dimensions: int = Field(128, ge=2)
    """The length of each node's vector; `both` gives each order half."""
    order: Literal[1, 2, "both"] = "both"
    """Which proximity to keep: links (1), shared neighbours (2), or both side by side."""
    negatives: int = Field(5, gt=0)
    """Noise nodes that each edge is told apart from."""
    epochs: int = Field(200, gt=0)
    """How often an edge of mean weight is drawn in each direction, for each order."""
    rate: float = Field(0.025, gt=0, le=1)
    """The first learning rate, which falls linearly to almost zero."""

    @property
    def _widths(self) -> dict[int, int]:
        """The dimensions of each order that is trained."""
        if self.order == "both":
            return {1: self.dimensions - self.dimensions // 2, 2: self.dimensions // 2}
        return {self.order: self.dimensions}

    def cost(self, stats: GraphStats) -> Cost:
        widths, samples = self._widths.values(), self.epochs * 2 * stats.edges
        seconds = samples * sum(step_seconds(stats.nodes, w, self.negatives, 1) for w in widths)
        mb = 2 * table_mb(stats.nodes, sum(map(padded, widths)))
        threads = len(widths) if seconds >= _LEAST_SECONDS_FOR_THREADS else 1
        return Cost.for_size(stats).plus(mb, seconds)._replace(threads=threads)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.cost(stats).too_slow(UNCACHED)

    def embed(self, graph: Graph, context: Context) -> Floats:
        if not len(graph.edges):
            return np.zeros((graph.n_nodes, self.dimensions), np.float32)
        vectors = np.hstack([unit_rows(part) for part in self._train(graph, context.rng)])
        vectors[graph.degrees == 0] = 0
        return vectors

    def _train(self, graph: Graph, rng: np.random.Generator) -> list[Floats]:
        """Each order's vectors. The orders share nothing, so each can have a thread."""
        from graphchorus.kernels.alias import alias_table
        from graphchorus.kernels.blocks import zero_table
        from graphchorus.kernels.edge_sampling import train_on_arcs
        from graphchorus.kernels.negative_sampling import noise_table, random_table, workspace
        from graphchorus.kernels.streams import new_stream
        from graphchorus.kernels.thread_pool import ThreadPool

        a = graph.adjacency.tocoo()
        arcs, samples = np.column_stack(a.coords).astype(np.int32), self.epochs * a.nnz
        draws = arcs, alias_table(a.data), noise_table(a.sum(axis=1))
        vectors, orders = [], []
        for order, width in self._widths.items():
            inputs = random_table(graph.n_nodes, width, rng)
            outputs = inputs if order == 1 else zero_table(graph.n_nodes, width)
            own = workspace(1, self.negatives, width), new_stream(rng)
            orders.append(partial(train_on_arcs, inputs, outputs, *draws, samples, self.rate, *own))
            vectors.append(inputs[:, :width])
        with ThreadPool(len(orders)) as pool:
            for start in progress(range(0, samples, SAMPLES_PER_CALL), "batches of edges"):
                stop = min(start + SAMPLES_PER_CALL, samples)
                pool.map(call, orders, repeat(start), repeat(stop))
        return vectors
