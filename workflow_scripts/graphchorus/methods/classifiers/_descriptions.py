"""The columns that describe a node to trees: its place, its features and the labels around it."""

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.graph.features import normalise_rows
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import Labelled
from graphchorus.kernels.cohesion import core_numbers, triangle_counts
from graphchorus.methods.low_rank import truncated_svd
from graphchorus.methods.propagation import powers, product

FOLDS = 10
WIDEST = 16
"""The most columns that features take; more are reduced to their leading singular vectors."""
MOST_RELATIONS = 8
NO_LABEL = -99


def place_columns(graph: Graph, steps: sparse.csr_array) -> Floats:
    """Degree, clustering, core number and so on, and the same of the neighbours.

    Here and below, `steps` is the graph's `neighbour_means` and `x` its `own_features`.
    """
    a, degrees, triangles = graph.adjacency, graph.degrees.astype(np.float64), _triangles(graph)
    clustering = 2 * triangles / np.maximum(degrees * (degrees - 1), 1)
    own = np.column_stack([np.log1p(degrees), clustering, core_numbers(a.indptr, a.indices)])

    around, linked = np.zeros((3, graph.n_nodes)), degrees > 0
    theirs, starts = graph.degrees.astype(np.int32)[a.indices], a.indptr[:-1][linked]
    around[0, linked] = np.add.reduceat(theirs, starts)
    around[1:, linked] = np.maximum.reduceat(theirs, starts), np.minimum.reduceat(theirs, starts)
    inward = np.bincount(graph.edges[: None if graph.directed else 0, 1], minlength=graph.n_nodes)
    usual = graph.weights.mean() if graph.weighted else 1
    weight = a.sum(axis=1) / np.maximum(degrees, 1) / usual
    plain = triangles, *around, weight, inward, inward / np.maximum(degrees, 1)
    return np.hstack([own, product(steps, own), *(c[:, None] for c in plain)], dtype=np.float32)


def _triangles(graph: Graph) -> Ints:
    a, rank = graph.adjacency, np.empty(graph.n_nodes, np.int32)
    rank[np.argsort(graph.degrees, kind="stable")] = np.arange(graph.n_nodes)
    upwards = np.flatnonzero(rank[a.indices] > rank.repeat(graph.degrees))
    return triangle_counts(np.searchsorted(upwards, a.indptr).astype(np.int32), a.indices[upwards])


def edge_columns(graph: Graph) -> Floats:
    """What the symmetric adjacency hides: in and out apart, the weights, and each relation.

    A plain graph has none.
    """
    fitted = graph.origin or graph
    columns: list[Floats | Ints] = [np.empty((graph.n_nodes, 0))]
    if graph.directed or fitted.weighted:
        a = graph.one_way() / (np.median(graph.weights) if len(graph.weights) else 1)
        for side in (a, a.T.tocsr()) if graph.directed else (a + a.T,):
            counts, totals = np.diff(side.indptr), side.sum(axis=1)
            heaviest = side.max(axis=1).toarray()
            columns += [counts, totals, totals / counts.clip(min=1), heaviest]
        if graph.directed:
            columns += [a.multiply(a.T).count_nonzero(axis=1), a.sum(axis=0) - a.sum(axis=1)]
    for relation in _commonest_relations(fitted):
        pairs = _pairs_of(graph, relation)
        ends = pairs.T if graph.directed else [pairs.ravel()]
        columns += [np.bincount(each, minlength=graph.n_nodes) for each in ends]
    return np.asarray(np.arcsinh(np.column_stack(columns)))


def activity_columns(graph: Graph) -> Floats:
    """Only where labels have times: without those, what follows a label would give it away."""
    return np.empty((graph.n_nodes, 0)) if graph.activity is None else graph.activity


def _edge_steps(graph: Graph) -> list[sparse.csr_array]:
    """Means over some of a node's neighbours: those in, those out, and those of each relation."""
    parts = [graph.one_way(), graph.one_way().T.tocsr()] if graph.directed else []
    for relation in _commonest_relations(graph.origin or graph):
        parts.append(graph.only(_pairs_of(graph, relation)).adjacency)
    return [normalise_rows(part) for part in parts]


def _commonest_relations(graph: Graph) -> list[int]:
    if graph.rows is None or graph.rows.relations is None:
        return []
    relations, counts = np.unique(graph.rows.relations, return_counts=True)
    return [*relations[np.argsort(-counts, kind="stable")[:MOST_RELATIONS]].tolist()]


def _pairs_of(graph: Graph, relation: int) -> Pairs:
    if graph.rows is None or graph.rows.relations is None:
        return graph.edges[:0]
    return np.asarray(graph.rows.pairs[graph.rows.relations == relation])


def labels_by_edge(graph: Graph, train: Labelled) -> Floats:
    """Nodes × classes × kinds of neighbour: the mean training label among those, or `NO_LABEL`.

    One step never leads back, so no node sees its own.
    """
    steps, classes = _edge_steps(graph), train.membership.shape[1]
    means = np.full((graph.n_nodes, classes, len(steps)), NO_LABEL, np.float32)
    for k, step in enumerate(steps):
        sums = step[:, train.nodes] @ np.column_stack([train.membership, np.ones(len(train))])
        np.divide(sums[:, :-1], sums[:, -1:], means[..., k], where=sums[:, -1:] > 0)
    return means


def feature_basis(x: sparse.csr_array, rng: np.random.Generator) -> Floats:
    """What maps the features to at most `WIDEST` columns."""
    return truncated_svd(x, WIDEST, rng)[2] if x.shape[1] > WIDEST else np.eye(x.shape[1])


def feature_columns(steps: sparse.csr_array, x: sparse.csr_array, basis: Floats) -> Floats:
    """A node's own features, and their means one step away and two."""
    return np.hstack([own := x @ basis, *powers(steps, own, 2)], dtype=np.float32)


def label_columns(
    steps: sparse.csr_array, x: sparse.csr_array, train: Labelled, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Nodes × classes × kinds of evidence from the training labels, and the ridge's weights.

    A training node is described without the labels of its own fold, so its label, which would
    return to it after two steps, never reaches its row.
    """
    weights = _ridge(x, train)
    columns = evidence(steps, x, train, weights)
    folds = rng.permutation(len(train)) % FOLDS
    for fold in np.unique(folds):
        hidden = train.nodes[folds == fold]
        shown = Labelled(train.nodes[folds != fold], train.membership[folds != fold])
        columns[hidden] = evidence(steps, x, shown, _ridge(x, shown), hidden)
    return columns, weights


def evidence(
    steps: sparse.csr_array,
    x: sparse.csr_array,
    known: Labelled,
    weights: Floats,
    asked: Ints | None = None,
) -> Floats:
    """Each class's share of the labels 1, 2 and 3 steps away, and a ridge regression's scores.

    A share is −1 where no label is that far away. By default all nodes are asked about.
    """
    rows, last_step = (slice(None), steps) if asked is None else (asked, steps[asked])
    spread = np.zeros((steps.shape[0], known.membership.shape[1] + 1), steps.dtype)
    spread[known.nodes] = np.column_stack([known.membership, np.ones(len(known))])

    def shares(sums: Floats) -> Floats:
        classes, labelled = sums[:, :-1], sums[:, -1:]
        return np.divide(classes, labelled, np.full_like(classes, -1), where=labelled > 0)

    kinds = [shares((spread := each)[rows]) for each in powers(steps, spread, 2)]
    kinds.append(shares(product(last_step, spread)))
    if weights.size:
        own = x @ weights
        kinds += [own[rows], product(last_step, own)]
    return np.stack(kinds, axis=2, dtype=np.float32)


def _ridge(features: sparse.csr_array, known: Labelled) -> Floats:
    """(XᵀX + I)⁻¹ Xᵀ Y, roughly, by a few steps of conjugate gradients. Few features need none."""
    from scipy.sparse.linalg import LinearOperator, cg

    if features.shape[1] <= WIDEST:
        return np.empty(0)
    x = features[known.nodes]
    y = known.membership - known.membership.sum(axis=0) / max(len(known), 1)
    shape, size = (x.shape[1], y.shape[1]), x.shape[1] * y.shape[1]
    gram = LinearOperator((size, size), lambda w: (x.T @ (x @ w.reshape(shape))).ravel() + w)
    return np.asarray(cg(gram, (x.T @ y).ravel(), maxiter=20)[0].reshape(shape))
