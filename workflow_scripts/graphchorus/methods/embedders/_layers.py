"""struc2vec's layers: for each radius, a graph that joins nodes with similar surroundings."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.kernels.structural_distances import structural_distances
from graphchorus.kernels.walks import Transitions, transitions

NODES_PER_CALL = 2048


@dataclass(frozen=True, eq=False)
class Layers:
    """Every layer joins a node to the same few peers, with weights wₖ = exp(−fₖ)."""

    peers: Ints
    """Nodes × places: whom each node is compared with."""
    distances: Floats
    """Layers × nodes × places: fₖ, which is infinite where undefined and at unused places."""

    @classmethod
    def of(cls, graph: Graph, count: int, breadth: int, rng: np.random.Generator) -> Self:
        """Compare each linked node with `breadth` × ⌈log₂ n⌉ on either side in degree order."""
        order = degree_order(graph, rng)
        reach = min(breadth * int(np.ceil(np.log2(len(order)))), len(order) - 1)
        a, backwards = graph.adjacency, np.empty((count, len(order), reach))
        for start in progress(range(0, len(order), NODES_PER_CALL), "batches of nodes compared"):
            stop, before = start + NODES_PER_CALL, min(start, reach)
            nodes = order[start - before : stop]
            found = structural_distances(a.indptr, a.indices, nodes, reach, count)
            backwards[:, start:stop] = found[:, before:]

        peers = np.zeros((graph.n_nodes, 2 * reach), np.int32)
        distances = np.full((count, *peers.shape), np.inf)
        for j in range(reach):
            earlier, later = order[: -1 - j], order[1 + j :]
            peers[later, j], peers[earlier, reach + j] = earlier, later
            distances[:, later, j] = distances[:, earlier, reach + j] = backwards[:, 1 + j :, j]
        return cls(peers, distances)

    @cached_property
    def depths(self) -> Ints:
        """In how many layers each node has an edge. They are always the lowest."""
        return np.asarray(np.isfinite(self.distances).any(axis=2).sum(axis=0))

    def steps(self, k: int) -> Floats:
        """Pₖ: each row of wₖ over its sum, or zeros for a node that is not in layer k."""
        present = self.depths > k
        f = self.distances[k, present]
        # Distances run into the thousands, where a whole row of exp(−f) would round to zero.
        w = np.exp(f.min(axis=1, keepdims=True) - f)
        steps = np.zeros(self.peers.shape)
        steps[present] = w / w.sum(axis=1, keepdims=True)
        return steps

    def climb(self, k: int) -> Floats:
        """Each node's chance up / (up + 1) of leaving layer k upwards, where up = log(Γₖ + e).

        Γₖ counts its edges that are heavier than the layer's mean: many mean that this layer
        hardly tells it apart from its peers.
        """
        f = self.distances[k]
        heavy = np.zeros(f.shape, bool)
        if (defined := np.isfinite(f)).any():
            w = np.exp(f.min() - f[defined])
            heavy[defined] = w > w.mean()
        up = np.log(heavy.sum(axis=1) + np.e)
        return np.asarray(up / (up + 1))

    def aggregated(self) -> Floats:
        """All layers as one: W ← (1 − λ) W + λ Pₖ from W = P₀, with λ the climb from below."""
        folded = self.steps(0)
        for k in range(1, len(self.distances)):
            share = np.where(self.depths > k, self.climb(k - 1), 0)[:, None]
            folded = (1 - share) * folded + share * self.steps(k)
        return folded

    def transitions(self, steps: Floats) -> Transitions:
        """Steps of shape nodes × places, or a stack of those, as one row for each node in turn."""
        possible = steps > 0
        indptr = np.append(0, possible.sum(axis=-1).cumsum())
        return transitions(
            indptr, np.broadcast_to(self.peers, steps.shape)[possible], steps[possible]
        )


def degree_order(graph: Graph, rng: np.random.Generator) -> Ints:
    """The linked nodes by rising degree. Chance breaks ties, so that numbering tells nothing."""
    shuffled = rng.permutation(np.flatnonzero(graph.degrees))
    return shuffled[np.argsort(graph.degrees[shuffled], kind="stable")]
