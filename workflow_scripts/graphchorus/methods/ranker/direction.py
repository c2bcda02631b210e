"""What the arrows say about a link from the first end to the second."""

import numpy as np

from graphchorus.common.arrays import Pairs
from graphchorus.graph.graph import Graph
from graphchorus.kernels.short_paths import triads
from graphchorus.methods.ranker.structure import Columns, Degrees, Limits, LowRank


class Direction:
    def __init__(
        self, graph: Graph, degrees: Degrees, limits: Limits, rng: np.random.Generator
    ) -> None:
        self.graph, self.degrees, self.limits = graph, degrees, limits
        arcs = graph.one_way(np.ones(len(graph.edges), np.int8))
        # Each neighbour is linked to (0), linked from (1), or both (2).
        self.kinds = (arcs + 2 * arcs.T).data - np.int8(1)
        self.low_rank = None if limits.local else LowRank(arcs.astype(np.float32), limits.rank, rng)
        sent, received = (arcs.sum(axis=axis).astype(np.float32) for axis in (1, 0))
        mutual = sent + received - graph.degrees
        self.nodes = {
            "sent": sent,
            "received": received,
            "answered": (mutual + 0.5) / (sent + 1),
            "answering": (mutual + 0.5) / (received + 1),
        }

    def describe(self, pairs: Pairs) -> Columns:
        (source, target), a, fit = pairs.T, self.graph.adjacency, self.low_rank
        # A large graph's rows are in the order of the ids, so none may be cut short.
        reach = self.graph.n_nodes if self.limits.local else self.limits.reach
        closed = triads(a.indptr, a.indices, self.kinds, pairs, reach)
        return {
            "reverse": self.graph.has_edges(pairs[:, ::-1]).astype(np.float32),
            "source_is_lesser": self.degrees.lesser_first(pairs)[:, 0] == source,
            "sent_by_received": self.nodes["sent"][source] * self.nodes["received"][target],
            **{f"source_{name}": x[source] for name, x in self.nodes.items()},
            **{f"target_{name}": x[target] for name, x in self.nodes.items()},
            **{f"triad_{k}": x for k, x in enumerate(closed.reshape(-1, 9).T)},
            **({f"arc_rebuilt_{k}": fit.entries(pairs, k) for k in fit.ranks} if fit else {}),
        }
