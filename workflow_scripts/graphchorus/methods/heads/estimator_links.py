"""Scoring links by any scikit-learn classifier on a pair of node vectors."""

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads._sizes import scoring_by_vectors, vectors_mb
from graphchorus.methods.heads.estimator_labels import class_scores
from graphchorus.methods.heads.settings import Estimator
from graphchorus.methods.vectors import in_batches

MAX_TRAINING_EDGES = 10_000


class EstimatorLinks(LinkScorer):
    """It sees zᵤ ∘ zᵥ and |zᵤ − zᵥ|, or zᵤ − zᵥ on a directed graph.

    It keeps its training pairs and no pickle, so each job that scores fits it to them again.
    """

    uses = frozenset({"direction"})
    is_head = True

    estimator: Estimator

    def modules(self) -> tuple[str, ...]:
        return (*super().modules(), *self.estimator.modules())

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        rows = 2 * min(stats.edges, MAX_TRAINING_EDGES)
        seconds = rows / 1000 + pairs / 50_000
        return scoring_by_vectors(stats, pairs).plus(200 + 3 * vectors_mb(rows), seconds)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        edges = context.rng.permutation(graph.edges)[:MAX_TRAINING_EDGES]
        pairs = np.concatenate([edges, sample_non_edges(graph, len(edges), context.rng)])
        nodes, rows = np.unique(pairs, return_inverse=True)
        return {
            "vectors": context.inputs["embedding"]["vectors"][nodes],
            "pairs": rows.reshape(pairs.shape),
            "linked": np.arange(len(pairs)) < len(edges),
            "seed": np.array(context.rng.integers(2**31)),
        }

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        if model["linked"].all():
            return np.zeros(len(pairs))

        def describe(first: Floats, second: Floats) -> Floats:
            gaps = first - second
            return np.hstack([first * second, gaps if graph.directed else np.abs(gaps)], dtype="f8")

        with self.estimator.explained():
            if "estimator" not in context.memory:
                x = describe(*model["vectors"][model["pairs"].T])
                blank = self.estimator.build(int(model["seed"]))
                context.memory["estimator"] = blank.fit(x, model["linked"].astype(int))
            own, z = context.memory["estimator"], context.inputs["embedding"]["vectors"]
            scores = in_batches(pairs, lambda u, v: class_scores(own, describe(z[u], z[v]))[:, 1])
        # Rounding drops the bits that vary with the batch.
        return scores.astype(np.float32)
