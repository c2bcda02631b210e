import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from graphchorus.kernels.gauss_seidel import solve_by_sweeps
from tests.graphs import random_graph

M = 0.02 * random_graph(weighted=True).adjacency
B = np.random.default_rng(0).random((60, 9))


def solve(m, b):
    return solve_by_sweeps(m.indptr, m.indices, m.data, np.ascontiguousarray(b))


def test_sweeps_agree_with_a_dense_solve():
    assert_allclose(solve(M, B), np.linalg.solve(np.eye(60) - M.toarray(), B), rtol=1e-12)


def test_a_column_does_not_depend_on_those_beside_it():
    assert_array_equal(solve(M, B[:, :1]), solve(M, B)[:, :1])


def test_tiny_entries_are_as_accurate_as_large_ones():
    chain = 0.001 * sparse.eye_array(50, k=1, format="csr")
    found = solve(chain, np.eye(50)[:, -1:])
    assert_allclose(found[::-1, 0], 0.001 ** np.arange(50), rtol=1e-12)
