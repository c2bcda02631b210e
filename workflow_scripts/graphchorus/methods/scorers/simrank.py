from functools import partial

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.scorers._columns import (
    COLUMNS_AT_ONCE,
    entries,
    first_end_is_commoner,
    rounded,
)


class Simrank(LinkScorer):
    """SimRank (Jeh and Widom, 2002): s(u, v) = c × the mean of s over their neighbours' pairs.

    Every node has s(u, u) = 1. We use the linear form S = Σₜ cᵗ Pᵗ D (Pᵀ)ᵗ of Maehara, Kusumoto
    and Kawarabayashi (2014), with P the matrix of a uniform random step. Only the diagonal matrix
    D is sampled, as by Tian and Xiao (2016). Weights and direction are ignored.
    """

    decay: float = Field(0.8, gt=0, lt=1)
    """c: the share of the neighbours' similarity that a pair inherits."""
    steps: int = Field(20, gt=0)
    """The last t of the sum. What is left out is under c to the power of steps + 1."""
    samples: int = Field(500, gt=0)
    """Pairs of walks from each node, which estimate its entry of D."""

    def cost(self, stats: GraphStats) -> Cost:
        return Cost.for_size(stats).plus(seconds=self.samples * (5e-4 + stats.nodes * 2e-7))

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        column = self.steps * (stats.nodes + stats.edges) * 2e-9
        mem_mb = (self.steps + 4) * COLUMNS_AT_ONCE * stats.nodes * 8 / 2**20
        return Cost.for_pairs(stats, pairs).plus(mem_mb, min(pairs, stats.nodes) * column)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.scoring_cost(stats, stats.nodes).too_slow("its time follows nodes × edges")

    def fit(self, graph: Graph, context: Context) -> Arrays:
        return self._diagonal(graph, context)

    def _diagonal(self, graph: Graph, context: Context) -> Arrays:
        """D[w] = 1 − c × the mean of s over pairs of w's neighbours, which makes s(w, w) = 1."""
        forks = np.flatnonzero(graph.degrees > 1)
        met = np.zeros(graph.n_nodes)
        for _ in progress(range(self.samples), "samples"):
            met[_whose_walks_meet(graph, forks, self.decay, context.rng)] += 1
        # A neighbour paired with itself has s = 1, which needs no sampling.
        same = 1 / graph.degrees.clip(min=1)
        return {"diagonal": 1 - self.decay * (same + (1 - same) * met / self.samples)}

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        """D describes the graph, and is no learned parameter, so it is sampled anew."""
        return self._diagonal(graph, context)

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        p = sparse.diags_array(1 / graph.degrees.clip(min=1)) @ graph.adjacency.astype(bool)
        times = partial(self._times, p.tocsr(), model["diagonal"][:, None])
        pairs = graph.decode(graph.encode(pairs))
        pairs = np.where(first_end_is_commoner(pairs)[:, None], pairs[:, ::-1], pairs)
        scores = rounded(entries(times, graph.n_nodes, pairs))
        return np.where(pairs[:, 0] == pairs[:, 1], 1.0, scores)

    def _times(self, p: sparse.csr_array, diagonal: Floats, x: Floats) -> Floats:
        """S X, by Horner's rule."""
        spread = [x]
        for _ in range(self.steps):
            spread.append(p.T @ spread[-1])
        total = diagonal * spread.pop()
        while spread:
            total = diagonal * spread.pop() + self.decay * (p @ total)
        return total


def _whose_walks_meet(graph: Graph, nodes: Ints, decay: float, rng: np.random.Generator) -> Ints:
    """Start walks at two distinct neighbours a, b of each node: they meet with chance s(a, b).

    The two walks step together, and before each step both end with chance 1 − c.
    """
    starts, neighbours = graph.adjacency.indptr, graph.adjacency.indices
    degrees = graph.degrees
    first = rng.integers(degrees[nodes])
    second = (first + rng.integers(1, degrees[nodes])) % degrees[nodes]
    at = neighbours[starts[nodes] + np.stack([first, second])]
    met = [nodes[:0]]
    while len(nodes):
        going = rng.random(len(nodes)) < decay
        nodes, at = nodes[going], at[:, going]
        at = neighbours[starts[at] + rng.integers(degrees[at])]
        apart = at[0] != at[1]
        met.append(nodes[~apart])
        nodes, at = nodes[apart], at[:, apart]
    return np.concatenate(met)
