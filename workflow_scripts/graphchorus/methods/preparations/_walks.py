"""The candidates that walks of two and three steps reach, for a share of the nodes."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Arrays, Ints
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Shard

FANOUT, PIECES = 256, 32


class Walks(NamedTuple):
    """The limits are those of `nearest_unlinked`."""

    nodes: Ints
    cap: int
    frontier: int = 32
    power: float = 1.0
    by_community: bool = False
    """Whether the nodes are visited in that order, and by threads."""

    def proposals(self, graph: Graph, shard: Shard, rng: np.random.Generator) -> Arrays:
        """`pairs` that start at the proposing node, and their `ranks` in its list."""
        from graphchorus.kernels.candidates import nearest_unlinked
        from graphchorus.kernels.neighbourhoods import communities, rows_in_order
        from graphchorus.kernels.thread_pool import ThreadPool

        # Shuffling each row, and not the nodes, keeps whatever locality the numbering has.
        a, order, nodes = graph.adjacency, rng.permutation(graph.n_nodes), self.nodes
        indptr, indices = (x.astype(np.int32, copy=False) for x in (a.indptr, a.indices))
        rows = indptr, rows_in_order(indptr, indices, np.empty(0, np.float32), order)[0]
        side = np.empty(0, bool) if graph.sides is None else graph.sides
        if self.by_community:
            nodes = nodes[np.argsort(communities(*rows)[nodes], kind="stable")]
        nodes, pieces = nodes[shard.of(len(nodes))], PIECES if self.by_community else 1

        def walked(own: Ints) -> Ints:
            mass = np.zeros(graph.n_nodes)
            return nearest_unlinked(
                *rows, side, own, self.cap, FANOUT, self.frontier, self.power, mass
            )

        with ThreadPool(pieces) as pool:
            found = np.vstack(pool.map(walked, np.array_split(nodes, pieces)))
        owners, ranks = np.nonzero(listed := found >= 0)
        pairs = np.column_stack([nodes.astype(np.int32)[owners], found[listed]])
        return {"pairs": pairs, "ranks": ranks.astype(np.int32)}
