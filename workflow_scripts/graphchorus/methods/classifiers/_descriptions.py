"""The columns that describe a node to trees: its place, its features and the labels around it."""

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.graph.features import normalise_rows, own_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import Labelled
from graphchorus.kernels.cohesion import core_numbers, triangle_counts
from graphchorus.methods.low_rank import truncated_svd

FOLDS = 10
WIDEST = 16
"""The most columns that features take; more are reduced to their leading singular vectors."""


def place_columns(graph: Graph) -> Floats:
    """Degree, clustering, core number and so on, and the same of the neighbours."""
    a, degrees = graph.adjacency, graph.degrees.astype(np.float64)
    order = np.argsort(degrees, kind="stable")
    upwards = sparse.triu(a[order][:, order], format="csr")
    triangles = np.empty(graph.n_nodes)
    triangles[order] = triangle_counts(upwards.indptr, upwards.indices)
    clustering = 2 * triangles / np.maximum(degrees * (degrees - 1), 1)
    own = np.column_stack([np.log1p(degrees), clustering, core_numbers(a.indptr, a.indices)])

    inward = np.bincount(graph.edges[:, 1], minlength=graph.n_nodes) * graph.directed
    around = sparse.csr_array((degrees[a.indices], a.indices, a.indptr), a.shape)
    return np.column_stack(
        [
            own,
            normalise_rows(a) @ own,
            triangles,
            around.sum(axis=1),
            around.max(axis=1).toarray(),
            around.min(axis=1, explicit=True).toarray(),
            a.sum(axis=1) / np.maximum(degrees, 1) / (graph.weights.mean() if a.nnz else 1),
            inward,
            inward / np.maximum(degrees, 1),
        ]
    )


def feature_columns(graph: Graph, rng: np.random.Generator) -> Floats:
    """A node's own features, and their means one step away and two."""
    x, mean = own_features(graph), normalise_rows(graph.adjacency)
    own = x @ truncated_svd(x, WIDEST, rng)[2] if x.shape[1] > WIDEST else x.toarray()
    return np.column_stack([own, near := mean @ own, mean @ near])


def label_columns(graph: Graph, train: Labelled, rng: np.random.Generator) -> Floats:
    """Nodes × classes × kinds of evidence from the training labels.

    A training node is described without the labels of its own fold, so its label, which would
    return to it after two steps, never reaches its row.
    """
    x = own_features(graph)
    steps = normalise_rows(graph.adjacency)
    columns = _evidence(steps, x, train.nodes, train.membership, np.arange(graph.n_nodes))
    folds = rng.permutation(len(train)) % FOLDS
    for fold in np.unique(folds):
        hidden, shown = train.nodes[folds == fold], folds != fold
        columns[hidden] = _evidence(steps, x, train.nodes[shown], train.membership[shown], hidden)
    return columns


def _evidence(
    steps: sparse.csr_array, x: sparse.csr_array, known: Ints, membership: Bools, asked: Ints
) -> Floats:
    """Each class's share of the labels 1, 2 and 3 steps away, and a ridge regression's scores.

    A share is −1 where no label is that far away.
    """
    spread = np.zeros((steps.shape[0], membership.shape[1] + 1))
    spread[known] = np.column_stack([membership, np.ones(len(known))])
    kinds = []
    for _ in range(3):
        spread = steps @ spread
        classes, labelled = spread[asked, :-1], spread[asked, -1:]
        kinds.append(np.divide(classes, labelled, np.full_like(classes, -1), where=labelled > 0))
    if x.shape[1] > WIDEST:
        own = x @ _ridge(x[known], membership - membership.sum(axis=0) / max(len(known), 1))
        kinds += [own[asked], steps[asked] @ own]
    return np.stack(kinds, axis=2, dtype=np.float32)


def _ridge(x: sparse.csr_array, y: Floats) -> Floats:
    """(XᵀX + I)⁻¹ Xᵀ Y, roughly, by a few steps of conjugate gradients."""
    from scipy.sparse.linalg import LinearOperator, cg

    shape, size = (x.shape[1], y.shape[1]), x.shape[1] * y.shape[1]
    gram = LinearOperator((size, size), lambda w: (x.T @ (x @ w.reshape(shape))).ravel() + w)
    return np.asarray(cg(gram, (x.T @ y).ravel(), maxiter=20)[0].reshape(shape))
