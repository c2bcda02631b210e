"""Small operations on node vectors that several methods share."""

from collections.abc import Callable

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph


def unit_rows(vectors: Floats) -> Floats:
    """Each row scaled to length 1; rows of zeros stay."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def edge_vectors(graph: Graph, embedding: Arrays, own: bool = True) -> Floats:
    """Each edge's own vector, if it has one and `own`, or else the mean of its ends'."""
    if own and "edge_vectors" in embedding:
        return embedding["edge_vectors"]
    return np.asarray(embedding["vectors"][graph.edges].mean(axis=1))


def in_batches(pairs: Pairs, score: Callable[[Ints, Ints], Floats], size: int = 4096) -> Floats:
    """`score(first ends, second ends)` for all pairs, in bounded memory."""
    scores = np.empty(len(pairs))
    for start in progress(range(0, len(pairs), size), "batches of pairs"):
        scores[start : start + size] = score(*pairs[start : start + size].T)
    return scores
