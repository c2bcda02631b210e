import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.kernels.candidates import nearest_unlinked
from tests.graphs import random_graph


@pytest.mark.parametrize("power", [1.0, 0.5])
def test_the_kernel_takes_the_non_neighbours_that_short_walks_reach_most(power):
    graph = random_graph(60, 150)
    a = graph.adjacency
    p = a.toarray() / graph.degrees.clip(min=1)[:, None] ** power
    reach = np.where(a.toarray() + np.eye(60), 0, p @ p + p @ p @ p)
    found = nearest_unlinked(
        a.indptr, a.indices, np.empty(0, bool), np.arange(60), 5, 100, 100, power, np.zeros(60)
    )
    taken = np.where(found >= 0, np.take_along_axis(reach, found, axis=1), 0)
    assert_allclose(taken, -np.sort(-reach)[:, :5])
