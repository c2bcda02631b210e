import numba
import numpy as np
import pytest

from graphchorus.common.seeding import generator
from graphchorus.contract.trials import untidy
from graphchorus.kernels.averaging import WIDTH
from graphchorus.methods.embedders.fastrp import Fastrp
from graphchorus.methods.vectors import unit_rows

GRAPH, SEED = untidy().whole, 7


def signs(block):
    bits = generator(SEED, f"block {block}").integers(2**32, None, (GRAPH.n_nodes, 2), np.uint32)
    plus, minus = bits.T[:, :, None] >> np.arange(WIDTH) & 1
    return plus - minus


@pytest.mark.parametrize("dimensions", [5, 64, 130])
def test_each_block_is_the_weighted_sum_of_projected_walks(dimensions):
    weights, a = (0.5, 0, 2), GRAPH.adjacency.toarray()
    method = Fastrp(dimensions=dimensions, step_weights=weights, degree_power=-0.7)
    step = a / a.sum(axis=1, keepdims=True).clip(min=1e-9)
    walks = [np.linalg.matrix_power(step, k) * GRAPH.degrees.clip(min=1) ** -0.7 for k in (1, 2, 3)]
    blocks = [
        sum(w * unit_rows(walk @ signs(block)) for w, walk in zip(weights, walks, strict=True))
        for block in range(method.n_blocks)
    ]
    expected = np.hstack(blocks)[:, :dimensions] * np.sqrt(WIDTH / dimensions)
    found = method.embed_blocks(GRAPH, SEED, range(method.n_blocks))
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("groups", [[[0], [1], [2], [3]], [[0, 1, 2], [3]], [[0], [1, 2, 3]]])
def test_neither_the_grouping_of_blocks_nor_the_threads_change_a_byte(groups, monkeypatch):
    method = Fastrp(dimensions=100)
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 1)
    whole = method.embed_blocks(GRAPH, SEED, range(4))
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 2)
    joined = np.hstack([method.embed_blocks(GRAPH, SEED, group) for group in groups])
    assert joined.tobytes() == whole.tobytes()
