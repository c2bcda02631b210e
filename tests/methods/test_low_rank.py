import numpy as np
from numpy.testing import assert_allclose
from scipy import sparse

from graphchorus.methods.low_rank import truncated_svd
from tests.graphs import community_graph


def test_the_truncated_svd_finds_the_leading_singular_values_and_the_best_approximation():
    a = community_graph(inside=0.5)[0].adjacency[:200]
    left, values, right = truncated_svd(a, 4, np.random.default_rng(0), passes=12)
    u, s, vt = np.linalg.svd(a.toarray())
    assert_allclose(values[:3], s[:3], rtol=1e-4)
    assert_allclose(left[:, :3] * values[:3] @ right[:, :3].T, u[:, :3] * s[:3] @ vt[:3], atol=1e-3)


def test_a_matrix_of_lower_rank_is_rebuilt_and_padded_with_zeros():
    a = np.random.default_rng(0).random((7, 3))
    left, values, right = truncated_svd(sparse.csr_array(a), 10, np.random.default_rng(0))
    assert_allclose(left * values @ right.T, a, atol=1e-5)
    assert not values[3:].any()
    assert not left[:, 3:].any()
