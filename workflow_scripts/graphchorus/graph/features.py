"""From a graph's raw features, or the lack of them, to what a model is fed.

On a graph that a model is carried to, every column and every scale is that of its origin.
"""

from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.graph.graph import Graph

SPARSE_SHARE = 0.25
"""A matrix or a column is sparse when no more of it than this is non-zero."""
NARROW = 64
"""A table of fewer columns may say nothing about the graph, so each node's neighbours join it."""
MANY_COLUMNS = 2**15
"""A model has more inputs than this when each node of a large graph is one."""
HUB_SAMPLE = 32
"""About how many neighbours then stand for a node that has more, in a model of batches."""

RowNorm: TypeAlias = Literal["l2", "l1"]
"""Rows that sum to 1 (`l1`) get shorter as they get more entries, until a penalty drowns them."""


class Features(NamedTuple):
    """A model's input."""

    matrix: sparse.csr_array | Floats
    """Nodes × features, float32; a NumPy array unless it is sparse."""
    description: str
    """Where it came from and how it was scaled, in words for the user."""


def model_input(graph: Graph, norm: RowNorm = "l1") -> Features:
    """What a neural network is fed: the prepared features, and beside a narrow table, A + I.

    Averaging a few columns such as age over the neighbours cannot tell one community from another.
    """
    x, description = prepare_features(graph, norm)
    if graph.features is None or x.shape[1] >= NARROW:
        return Features(x, description)
    neighbours = raw_features(replace(graph, features=None))
    neighbours = sparse.diags_array(1 / np.sqrt(neighbours.sum(axis=1).clip(min=1))) @ neighbours
    joined = sparse.hstack([sparse.csr_array(x), neighbours], "csr", np.float32)
    return Features(joined, f"{description}; beside it, each node and its neighbours")


def batched_input(graph: Graph, norm: RowNorm, rng: np.random.Generator) -> Features:
    """`model_input`, where on a large graph a sample of a hub's neighbours stands for them all.

    A hub is near most batches, so its whole row would make every step grow with the graph.
    """
    x, description = model_input(graph, norm)
    first_node = 0 if graph.features is None else graph.features.shape[1]
    if first_node >= NARROW or graph.n_nodes <= MANY_COLUMNS or graph.origin:
        return Features(x, description)
    entries = sparse.coo_array(x)
    rows, nodes = entries.row, entries.col - first_node
    share = HUB_SAMPLE / graph.degrees.clip(min=HUB_SAMPLE)
    chance = np.where((nodes >= 0) & (nodes != rows), share[rows], 1)
    entries.data = ((rng.random(len(rows)) < chance) * entries.data / chance).astype(np.float32)
    entries.eliminate_zeros()
    return Features(entries.tocsr(), description)


def prepare_features(graph: Graph, norm: RowNorm = "l1") -> Features:
    """Row-normalise a bag of words, and standardise any other table. No label is involved.

    With `l2` the rows of either have a mean squared length of 1, whatever their width and density.
    """
    x, first = raw_features(graph), graph.origin.n_nodes if graph.origin else 0
    if graph.origin:
        x = sparse.vstack([raw_features(graph.origin), x], "csr")

    def fitted(rows: sparse.csr_array) -> sparse.csr_array:
        return rows[:first] if first else rows

    normalise = rows_of_length_one if norm == "l2" else normalise_rows
    if graph.features is None:
        x, description = normalise(x), "none given: each node and its neighbours stand in"
    elif is_bag_of_words(fitted(x)):
        x, description = normalise(x), "a bag of words, row-normalised"
        if norm == "l2" and not _is_sparse(fitted(x)):
            # Most of a dense row's length is what all rows share, which tells no class apart.
            x = sparse.csr_array(x - fitted(x).mean(axis=0))
            description += " and centred"
    else:
        x, description = standardise_columns(x, fitted(x)), "a numeric table, standardised"
    if norm == "l2" and (squares := np.square(fitted(x).data).sum()):
        x = x * np.sqrt((first or graph.n_nodes) / squares)
    own = (x[first:] if first else x).astype(np.float32)
    return Features(own if _is_sparse(fitted(x)) else own.toarray(), description)


def own_features(graph: Graph) -> sparse.csr_array:
    """Rows of about length 1, without a stand-in: words rescaled, or a table standardised."""
    if graph.features is None:
        return sparse.csr_array((graph.n_nodes, 0))
    x, fitted = raw_and_fitted_features(graph)
    if is_bag_of_words(fitted):
        return rows_of_length_one(x)
    # A cell's words have length 1 together, as one standardised column has.
    words = _word_columns(fitted)
    return standardise_columns(x, fitted) / np.sqrt((~words).sum() + words.any())


def raw_features(graph: Graph) -> sparse.csr_array:
    """A float64 copy without stored zeros. Where there are none, the unweighted A + I stands in."""
    x = graph.features
    if x is None:
        x = (graph.adjacency > 0) + sparse.eye_array(graph.n_nodes, format="csr")
        if graph.origin and graph.origin_nodes is not None:
            old = np.flatnonzero(graph.origin_nodes >= 0)
            entries = np.ones(len(old)), np.array([old, graph.origin_nodes[old]], np.int32)
            x = x @ sparse.csr_array(entries, (graph.n_nodes, graph.origin.n_nodes))
            x.sort_indices()
    x = x.astype(np.float64)
    x.eliminate_zeros()
    return x


def raw_and_fitted_features(graph: Graph) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The second are those from which to take scales."""
    x = raw_features(graph)
    return x, raw_features(graph.origin) if graph.origin else x


def is_bag_of_words(x: sparse.csr_array) -> bool:
    """Whether adding up a row makes sense: it is binary, or sparse amounts on one scale."""
    if _binary_columns(x).all():
        return True
    # Row-normalising would erase the amount in a row with a single entry.
    if x.data.min() < 0 or not _is_sparse(x) or x.nnz < 2 * x.shape[0]:
        return False
    # A rating that every node has is a measurement, even on the scale of the columns beside it.
    filled = _filled(x)
    if (filled[~_binary_columns(x)] > 0.9 * x.shape[0]).any():
        return False
    # One column of ages among one-hot ones lifts the root mean square; a repeated word does not.
    usual = np.median(x.sum(axis=0)[filled > 0] / filled[filled > 0])
    return bool(np.sqrt(np.mean(x.data**2)) <= 5 * usual)


def normalise_rows(x: sparse.csr_array) -> sparse.csr_array:
    """Each row scaled to sum to 1; rows of zeros stay."""
    return _divide_rows(x, x.sum(axis=1))


def rows_of_length_one(x: sparse.csr_array) -> sparse.csr_array:
    return _divide_rows(x, np.sqrt(x.power(2).sum(axis=1)))


def standardise_columns(
    x: sparse.csr_array, like: sparse.csr_array | None = None
) -> sparse.csr_array:
    """Give the non-binary columns variance 1, and mean 0 unless that would fill a sparse one.

    Words keep their TF-IDF. The means and variances are those of `like`, if it is given.
    """
    like = x if like is None else like
    n_nodes, filled = like.shape[0], _filled(like)
    numeric = ~_binary_columns(like) & ~_word_columns(like)
    mean = like.sum(axis=0) / n_nodes
    stored_squares = np.bincount(like.indices, (like.data - mean[like.indices]) ** 2, x.shape[1])
    deviation = np.sqrt((stored_squares + (n_nodes - filled) * mean**2) / n_nodes)
    shift = np.where(numeric & (filled > SPARSE_SHARE * n_nodes), mean, 0)
    centred = x - sparse.csr_array(np.ones((x.shape[0], 1))) @ sparse.csr_array(shift[None])
    return centred @ sparse.diags_array(1 / np.where(numeric & (deviation > 0), deviation, 1))


def _divide_rows(x: sparse.csr_array, divisors: Floats) -> sparse.csr_array:
    return sparse.diags_array(1 / np.where(divisors > 0, divisors, 1)) @ x


def _is_sparse(x: sparse.csr_array) -> bool:
    return bool(x.nnz <= SPARSE_SHARE * x.shape[0] * x.shape[1])


def _filled(x: sparse.csr_array) -> Ints:
    return np.bincount(x.indices, minlength=x.shape[1])


def _word_columns(x: sparse.csr_array) -> Bools:
    """Many columns that stand for a text. With variance 1 each, they would drown all the others.

    They are sparse fractions or, beside other columns, vectors of length 1.
    """
    beyond = np.bincount(x.indices[(x.data < 0) | (x.data > 1)], minlength=x.shape[1])
    found = (beyond == 0) & ~_binary_columns(x) & (_filled(x) <= SPARSE_SHARE * x.shape[0])
    return np.asarray(found & (found.sum() >= NARROW) | _unit_vector_columns(x))


def _unit_vector_columns(x: sparse.csr_array) -> Bools:
    """The last columns, as a sentence model's are, if any others precede them."""
    small = np.bincount(x.indices[np.abs(x.data) >= 1], minlength=x.shape[1]) == 0
    first = x.shape[1] - small[::-1].cumprod().sum()
    signed = (x.data[x.indices >= first] < 0).any()
    # A few columns of shares may stand just before them.
    for start in range(first, min(first + 8, x.shape[1] - NARROW + 1)) if signed else ():
        lengths = x[:, start:].power(2).sum(axis=1)
        if lengths.max() > 0.9 and np.allclose(lengths, lengths.round(), atol=1e-3):
            return np.asarray((np.arange(x.shape[1]) >= start) & (start > 0))
    return np.zeros(x.shape[1], bool)


def _binary_columns(x: sparse.csr_array) -> Bools:
    return np.asarray(np.bincount(x.indices[x.data != 1], minlength=x.shape[1]) == 0)
