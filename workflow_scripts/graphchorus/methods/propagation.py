"""The matrix that spreads values over a graph's edges."""

import numpy as np
from scipy import sparse

from graphchorus.graph.graph import Graph


def normalised_adjacency(graph: Graph) -> sparse.csr_array:
    """Â = D^-½ (A + I) D^-½ of Kipf and Welling (2017), where D holds the row sums of A + I.

    A holds the weights, whatever their direction, in units of their median: otherwise their unit
    would decide how much the self-loop counts. Â is symmetric and float64, with sorted rows.
    """
    a = graph.adjacency
    unit = np.median(a.data) if a.nnz else 1
    looped = a / unit + sparse.eye_array(graph.n_nodes, format="csr")
    scale = sparse.diags_array(1 / np.sqrt(looped.sum(axis=1)), format="csr")
    return (scale @ looped @ scale).sorted_indices()
