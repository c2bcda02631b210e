import networkx as nx
import pytest
from scipy import sparse

from graphchorus.kernels.cohesion import core_numbers, triangle_counts
from tests.graphs import random_graph


@pytest.mark.parametrize("n_edges", [0, 40, 150, 900])
def test_cores_and_triangles_are_those_of_networkx(n_edges):
    a = random_graph(60, n_edges).adjacency
    graph, upwards = nx.from_scipy_sparse_array(a), sparse.triu(a, format="csr")
    assert dict(enumerate(core_numbers(a.indptr, a.indices))) == nx.core_number(graph)
    assert dict(enumerate(triangle_counts(upwards.indptr, upwards.indices))) == nx.triangles(graph)
