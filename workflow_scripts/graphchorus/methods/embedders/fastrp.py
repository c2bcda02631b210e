"""An embedding by random projection, for graphs that are too large for any other."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Divisible, Embedder, Shard
from graphchorus.methods.costs import Cost, table_mb

BLOCK_COLUMNS = 32
"""The `WIDTH` of the averaging kernel, which planning must not import."""
PIECES = 8
"""The nodes are cut into this many runs, for threads."""


class Fastrp(Divisible, Embedder):
    """FastRP (Chen et al., 2019): Σₖ αₖ unit(Aᵏ D^β R), in a few passes over the edges.

    A is a step of a random walk, D holds the degrees, and R is random: ±1 in half of its
    entries, and else 0. `unit` scales each row to length 1. Unlike the paper's, it gives each
    block of 32 columns an equal share of that length, so blocks are computed apart. Direction is
    ignored.
    """

    uses = frozenset({"weights"})

    dimensions: int = Field(128, gt=0)
    """The length of each node's vector."""
    step_weights: tuple[float, ...] = Field((0, 0, 1, 1), min_length=1)
    """α: what walks of one step, two steps and so on count for."""
    degree_power: float = Field(0.0, ge=-2, le=2)
    """β. Below 0, hubs count for less."""

    @property
    def n_blocks(self) -> int:
        return -(-self.dimensions // BLOCK_COLUMNS)

    def cost(self, stats: GraphStats) -> Cost:
        columns = self.n_blocks * BLOCK_COLUMNS
        cells = (stats.nodes + stats.edges) * columns * len(self.step_weights)
        mb = table_mb(stats.nodes, columns + 2 * BLOCK_COLUMNS)
        own = Cost.for_passes(stats).plus(mb, cells / 2e9)
        return own.on_threads(PIECES)

    def embed(self, graph: Graph, context: Context) -> Floats:
        return self.fit_shard(graph, Shard(), context)["vectors"]

    @property
    def most_shards(self) -> int:
        return self.n_blocks

    def fit_shard(self, graph: Graph, shard: Shard, context: Context) -> Arrays:
        blocks = range(self.n_blocks)[shard.of(self.n_blocks)]
        return {"vectors": self.embed_blocks(graph, int(context.rng.integers(2**63)), blocks)}

    def gather(self, graph: Graph, shards: Iterable[Arrays], context: Context) -> Arrays:
        columns = [own["vectors"] for own in shards]
        return {"vectors": np.hstack(columns) if len(columns) > 1 else columns[0]}

    def embed_blocks(self, graph: Graph, seed: int, blocks: Sequence[int]) -> Floats:
        """The columns of these blocks, whose numbers ascend.

        A block depends on the graph, the seed and its number alone. So `np.hstack` joins the
        results of separate calls into the bytes of one.
        """
        from graphchorus.kernels.averaging import average_neighbours, fill_with_signs
        from graphchorus.kernels.blocks import aligned_zeros
        from graphchorus.kernels.thread_pool import ThreadPool

        a, n = graph.adjacency, graph.n_nodes
        indptr, indices = (array.astype(np.int32, copy=False) for array in (a.indptr, a.indices))
        arcs = indptr, indices, a.data, a.sum(axis=1)
        bounds = np.append(np.searchsorted(indptr, np.arange(PIECES) * a.nnz // PIECES), n)
        scales = (graph.degrees.clip(min=1) ** self.degree_power).astype(np.float32)
        shares = np.multiply(self.step_weights, np.sqrt(BLOCK_COLUMNS / self.dimensions))
        table, means = (aligned_zeros((n, BLOCK_COLUMNS), np.float32) for _ in range(2))
        sums = aligned_zeros((n, len(blocks) * BLOCK_COLUMNS), np.float32)
        with ThreadPool(PIECES) as pool:
            for k, block in enumerate(blocks):
                bits = generator(seed, f"block {block}").integers(2**32, None, (n, 2), np.uint32)
                fill_with_signs(table, bits, scales)
                for share in shares:
                    tables = table, means, sums, k * BLOCK_COLUMNS
                    step = partial(average_neighbours, *arcs, *tables, share)
                    pool.map(step, bounds[:-1], bounds[1:])
                    table, means = means, table
        surplus = max((blocks[-1] + 1) * BLOCK_COLUMNS - self.dimensions, 0)
        return sums[:, : sums.shape[1] - surplus]
