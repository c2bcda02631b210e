import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.kernels.multilayer_walks import STAY, multilayer_walks
from graphchorus.kernels.streams import draw_seeds
from graphchorus.kernels.walks import transitions

CLIMB = np.repeat([[0.8], [0.6], [0.5]], 3, axis=1)


def walk(seeds, depth=3, length=2):
    """Walks from node 0, where every step in layer k leads to node k and so shows its layer."""
    graph = transitions(np.arange(10), np.repeat(np.arange(3), 3), np.ones(9))
    starts = np.zeros(len(seeds), np.int32)
    return multilayer_walks(graph, CLIMB, np.full(3, depth), starts, seeds, length)


def test_each_steps_layer_follows_the_exact_distribution():
    moves = np.array([[0.2, 0.8, 0], [0.4, 0, 0.6], [0, 0.5, 0.5]])
    between_steps = STAY * np.linalg.inv(np.eye(3) - (1 - STAY) * moves)
    walks = walk(draw_seeds(np.random.default_rng(0), 50_000), length=3)
    for position in (1, 2):
        expected = np.linalg.matrix_power(between_steps, position)[0]
        assert_allclose(np.bincount(walks[:, position]) / len(walks), expected, atol=0.01)


def test_a_walk_never_enters_a_layer_that_its_node_is_not_in():
    assert walk(draw_seeds(np.random.default_rng(0), 100), depth=2, length=20).max() == 1


def test_a_walk_depends_on_its_own_seed_alone():
    seeds = draw_seeds(np.random.default_rng(0), 10)
    assert_array_equal(walk(seeds, length=20)[4:], walk(seeds[4:], length=20))
