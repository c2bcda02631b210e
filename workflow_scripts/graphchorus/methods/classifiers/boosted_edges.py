from typing import Any

import numpy as np
from pydantic import Field
from scipy import sparse
from scipy.special import expit

from graphchorus.common.arrays import Arrays, Bools, Floats, Pairs
from graphchorus.graph.ends import is_symmetric, source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, EdgeClassifier, Method
from graphchorus.methods.costs import Cost
from graphchorus.methods.vectors import in_batches

FOLDS, MOST_EXAMPLES, MOST_CLASSES, MOST_SHARED = 10, 100_000, 30, 200
BOOSTING = {
    "objective": "binary",
    "learning_rate": 0.06,
    "num_leaves": 15,
    "min_data_in_leaf": 10,
    "lambda_l2": 10,
    "feature_fraction": 0.6,
}


class BoostedEdges(EdgeClassifier):
    """Boosted trees on the known labels around an edge, after Leskovec et al. (2010) for signs.

    For each class they see its share among the edges from and to either end, the label of the
    reverse edge, and the triangles in which none, one or both of the other two edges have it.
    A training edge is described without the labels of its own tenth.
    """

    uses = frozenset({"labels", "direction"})

    trees: int = Field(120, gt=0)
    """Rounds of boosting for each class."""

    @classmethod
    def plays(cls, role: type[Method]) -> bool:
        return role is EdgeClassifier

    def cost(self, stats: GraphStats) -> Cost:
        cells = stats.edges * (stats.edge_classes or stats.classes)
        return Cost.for_size(stats).plus(100 + cells / 4000, 1 + cells / 40_000)

    def obstacle(self, stats: GraphStats) -> str | None:
        too_many = (stats.edge_classes or stats.classes) > MOST_CLASSES
        return f"takes at most {MOST_CLASSES} classes" if too_many else None

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        from graphchorus.methods.boosting import fit_trees

        rng, model = context.rng, context.learned
        pairs, membership = graph.edges[labels.train.nodes], labels.train.membership
        folds = rng.permutation(len(pairs))
        asked = [(folds % FOLDS == k) & (folds < MOST_EXAMPLES) for k in range(FOLDS)]
        x = np.vstack(
            [_described(graph, pairs[~own], membership[~own], pairs[own]) for own in asked]
        )
        model |= {"pairs": pairs, "membership": membership}
        model["odds"] = np.log(labels.train.base_rates / (1 - labels.train.base_rates))
        for c, y in enumerate(np.vstack([membership[own] for own in asked]).T):
            trees = fit_trees(
                BOOSTING, self.trees, rng, (x, y), start=np.full(len(x), model["odds"][c])
            )
            model |= {f"{c}.{name}": array for name, array in trees.items()}
        return self.classify_pairs(graph, model, graph.edges, context)

    def classify_pairs(
        self, graph: Graph, learned: Arrays, pairs: Pairs, context: Context
    ) -> Floats:
        from graphchorus.methods.boosting import raw_scores
        from graphchorus.methods.ranker.ranker import part

        x = _described(graph, learned["pairs"], learned["membership"], pairs)
        odds = [raw_scores(part(learned, str(c)), x) + own for c, own in enumerate(learned["odds"])]
        chances = expit(np.column_stack(odds))
        return np.asarray(chances / (1 if learned["several"] else chances.sum(1, keepdims=True)))

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        assert graph.origin is not None
        assert graph.origin_nodes is not None
        numbers, old = np.full(graph.origin.n_nodes, -1), np.flatnonzero(graph.origin_nodes >= 0)
        numbers[graph.origin_nodes[old]] = old
        kept = ((pairs := numbers[fitted["pairs"]]) >= 0).all(axis=1)
        return {**fitted, "pairs": pairs[kept], "membership": fitted["membership"][kept]}


def _described(graph: Graph, known: Pairs, membership: Bools, pairs: Pairs) -> Floats:
    known, pairs, n = source_first(graph, known), source_first(graph, pairs), graph.n_nodes
    if is_symmetric(graph):
        known, membership = np.vstack([known, known[:, ::-1]]), np.vstack([membership] * 2)
        # The end with fewer edges comes first, so that the nodes' numbers say nothing.
        rank = graph.degrees + np.random.default_rng(0).random(n)
        pairs = np.where(rank[pairs[:, :1]] > rank[pairs[:, 1:]], pairs[:, ::-1], pairs)

    def matrix(rows: Any) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(known[rows])), tuple(known[rows].T)), (n, n))

    def triangles(a: sparse.csr_array, b: sparse.csr_array) -> Floats:
        return in_batches(pairs, lambda u, v: (a[u] * b[v]).sum(axis=1))

    def both_ways(a: sparse.csr_array) -> sparse.csr_array:
        """A hub keeps a share of its neighbours that depends on their degrees: the least linked."""
        a = (a + a.T).tocoo()
        order = np.lexsort([graph.degrees[a.col], a.row])
        kept = order[np.arange(a.nnz) - np.searchsorted(a.row[order], a.row[order]) < MOST_SHARED]
        return sparse.csr_array((a.data[kept], (a.row[kept], a.col[kept])), (n, n))

    (u, v), every = pairs.T, matrix(slice(None))
    totals, around = [every.sum(axis=axis) for axis in (0, 1)], both_ways(every)
    shared = triangles(around, around)
    columns = [shared, *(own[end] for own in (graph.degrees, *totals) for end in (u, v))]
    for member in membership.T:
        rate, near = (member.sum() + 0.5) / (len(member) + 1), both_ways(own := matrix(member))
        for axis, total in enumerate(totals):
            shares = (own.sum(axis=axis) + rate) / (total + 1)
            columns += [shares[u], shares[v]]
        both, first, second = (
            triangles(near, near),
            triangles(near, around),
            triangles(around, near),
        )
        columns += [(each + rate) / (shared + 1) for each in (both, first - both, second - both)]
        if graph.directed:
            columns.append(in_batches(pairs, lambda u, v, a=2 * own - every: a[v, u]))  # type: ignore[misc]
    return np.array(columns, np.float32).T
