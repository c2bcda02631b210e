"""The line graph, in which edges are joined when they share a node. It is walked, never built."""

from functools import partial

import numpy as np
from scipy import sparse

from graphchorus.graph.graph import Graph
from graphchorus.methods.embedders._corpus import Walker


def incidence(graph: Graph) -> sparse.csr_array:
    """Nodes × edges, with 1 where the node is an end of the edge."""
    ends = graph.edges.ravel().astype(np.int32)
    edges = np.arange(len(ends), dtype=np.int32) // 2
    shape = graph.n_nodes, len(graph.edges)
    return sparse.csr_array((np.ones(len(ends), np.float32), (ends, edges)), shape=shape)


def line_graph_walker(graph: Graph) -> Walker:
    """Uniform walks over edges. Opposite arcs are two edges, joined once at each end."""
    from graphchorus.kernels.incidence import line_graph_walks

    edges_at = incidence(graph)
    return partial(line_graph_walks, graph.edges, edges_at.indptr, edges_at.indices)
