from functools import partial

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.data.facts import Facts
from graphchorus.data.network import Network
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.scorers._columns import (
    COLUMNS_AT_ONCE,
    entries,
    first_end_is_commoner,
    rounded,
)
from graphchorus.progress import progress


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

    def cost(self, facts: Facts) -> Cost:
        return Cost.for_size(facts).plus(seconds=self.samples * (5e-4 + facts.nodes * 2e-7))

    def scoring_cost(self, facts: Facts, pairs: int) -> Cost:
        column = self.steps * (facts.nodes + facts.edges) * 2e-9
        mem_mb = (self.steps + 4) * COLUMNS_AT_ONCE * facts.nodes * 8 / 2**20
        return Cost.for_pairs(facts, pairs).plus(mem_mb, min(pairs, facts.nodes) * column)

    def obstacle(self, facts: Facts) -> str | None:
        return self.scoring_cost(facts, facts.nodes).too_slow("its time follows nodes × edges")

    def run(self, network: Network, context: Context) -> Arrays:
        """D[w] = 1 − c × the mean of s over pairs of w's neighbours, which makes s(w, w) = 1."""
        forks = np.flatnonzero(network.degrees > 1)
        met = np.zeros(network.n_nodes)
        for _ in progress(range(self.samples), "samples"):
            met[_whose_walks_meet(network, forks, self.decay, context.rng)] += 1
        # A neighbour paired with itself has s = 1, which needs no sampling.
        same = 1 / network.degrees.clip(min=1)
        return {"diagonal": 1 - self.decay * (same + (1 - same) * met / self.samples)}

    def score(self, network: Network, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        p = sparse.diags_array(1 / network.degrees.clip(min=1)) @ network.adjacency.astype(bool)
        times = partial(self._times, p.tocsr(), model["diagonal"][:, None])
        pairs = network.decode(network.encode(pairs))
        pairs = np.where(first_end_is_commoner(pairs)[:, None], pairs[:, ::-1], pairs)
        scores = rounded(entries(times, network.n_nodes, pairs))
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


def _whose_walks_meet(
    network: Network, nodes: Ints, decay: float, rng: np.random.Generator
) -> Ints:
    """Start walks at two distinct neighbours a, b of each node: they meet with chance s(a, b).

    The two walks step together, and before each step both end with chance 1 − c.
    """
    starts, neighbours = network.adjacency.indptr, network.adjacency.indices
    degrees = network.degrees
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
