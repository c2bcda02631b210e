import numpy as np
import pytest

from graphchorus.contract.trials import untidy
from graphchorus.methods.base import Context
from graphchorus.methods.embedders.fastrp import SIGNS, Fastrp
from graphchorus.methods.vectors import unit_rows


@pytest.mark.parametrize("dimensions", [5, 130])
def test_it_is_the_weighted_sum_of_projected_walks(dimensions):
    graph, weights = untidy().whole, (0.5, 0, 2)
    method = Fastrp(dimensions=dimensions, step_weights=weights, degree_power=-0.7)
    width = -(-dimensions // 64) * 64
    draws = np.frombuffer(np.random.default_rng(0).bytes(graph.n_nodes * width // 4), np.uint8)
    a = graph.adjacency.toarray()
    step, start = a / a.sum(axis=1, keepdims=True).clip(min=1e-9), SIGNS[draws].reshape(-1, width)
    start = start[:, :dimensions] * graph.degrees.clip(min=1)[:, None] ** -0.7
    expected = sum(
        w * unit_rows(np.linalg.matrix_power(step, k) @ start) for k, w in enumerate(weights, 1)
    )
    found = method.embed(graph, Context(np.random.default_rng(0)))
    np.testing.assert_allclose(found, expected, atol=1e-5)
