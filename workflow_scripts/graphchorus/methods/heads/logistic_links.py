"""Scoring links by logistic regression on a pair of node vectors."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import scoring_by_vectors, vectors_mb
from graphchorus.methods.vectors import in_batches

OPERATORS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "hadamard": lambda a, b: a * b,
    "average": lambda a, b: (a + b) / 2,
    "l1": lambda a, b: np.abs(a - b),
    "l2": lambda a, b: (a - b) ** 2,
}
MAX_TRAINING_EDGES = 100_000


class LogisticLinks(LinkScorer):
    """s(u, v) = w · (zᵤ ∘ zᵥ) + b, with the operators ∘ of Grover and Leskovec (2016).

    It is fitted on the visible edges and as many non-edges of the visible graph. On a directed
    graph it also sees zᵤ − zᵥ, so that u → v and v → u can score differently.
    """

    uses = frozenset({"direction"})
    is_head = True

    operator: Literal["hadamard", "average", "l1", "l2"] = "hadamard"

    def cost(self, stats: GraphStats) -> Cost:
        pairs = 2 * min(stats.edges, MAX_TRAINING_EDGES)
        mem_mb = vectors_mb(2 * stats.nodes + 3 * pairs)
        return Cost.for_size(stats).plus(mem_mb, 1 + pairs / 30_000)

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        return scoring_by_vectors(stats, pairs)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        from sklearn.linear_model import LogisticRegression

        z = context.inputs["embedding"]["vectors"].astype(np.float64)
        edges = context.rng.permutation(graph.edges)[:MAX_TRAINING_EDGES]
        non_edges = sample_non_edges(graph, len(edges), context.rng)
        u, v = np.concatenate([edges, non_edges]).T
        x = self._describe(z[u], z[v], graph.directed)
        if not len(non_edges):
            return {"w": np.zeros(x.shape[1]), "b": np.zeros(())}
        # One scale for all columns makes the penalty mean the same for every embedder.
        scale = x.std() or 1.0
        fitted = LogisticRegression(max_iter=1000).fit(x / scale, np.arange(len(x)) < len(edges))
        return {"w": fitted.coef_[0] / scale, "b": np.asarray(fitted.intercept_[0])}

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        z = context.inputs["embedding"]["vectors"].astype(np.float64)
        w, b, directed = model["w"], model["b"], graph.directed
        return in_batches(pairs, lambda u, v: (self._describe(z[u], z[v], directed) * w).sum(1) + b)

    def _describe(self, first: Floats, second: Floats, directed: bool) -> Floats:
        joined = OPERATORS[self.operator](first, second)
        return np.hstack([joined, first - second]) if directed else joined
