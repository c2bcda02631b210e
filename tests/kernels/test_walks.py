from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from graphchorus.kernels.biased_walks import bias_for, running_weights, second_order_walks
from graphchorus.kernels.streams import draw_seeds
from graphchorus.kernels.walks import END, LEAST_UNCACHED, first_order_walks, transitions
from tests.graphs import random_graph
from tests.kernels.walking import assert_steps_follow, walk_from_all


def walker(weights, p=None, q=None):
    a = sparse.csr_array(weights, dtype=np.float64)
    graph = transitions(a.indptr, a.indices, a.data)
    if p is None:
        return partial(first_order_walks, graph)
    return partial(second_order_walks, graph, running_weights(graph, a.data), bias_for(p, q))


def symmetric():
    return random_graph(9, 20, weighted=True).adjacency.toarray()


def asymmetric():
    """One-way arcs and self-loops, with a cycle so that no node is a dead end."""
    rng = np.random.default_rng(0)
    return rng.uniform(0.2, 5, (9, 9)) * (rng.random((9, 9)) < 0.45) + np.roll(np.eye(9), 1, 1)


def unweighted():
    return 0.3 * (symmetric() > 0)


def hub():
    """A star with two of its leaves linked."""
    weights = np.zeros((12, 12))
    weights[5], weights[2, 9] = np.arange(1, 13), 3
    np.fill_diagonal(weights, 0)
    return weights + weights.T


graphs = pytest.mark.parametrize("graph", [symmetric, asymmetric, unweighted, hub])
both_orders = pytest.mark.parametrize("bias", [(), (0.5, 2)])


@graphs
def test_first_order_steps_follow_the_weights(graph):
    weights = graph()
    assert_steps_follow(walk_from_all(walker(weights), len(weights), 1000, 20), weights)


@graphs
@pytest.mark.parametrize(
    ("p", "q"),
    [(1, 1), (0.25, 4), (4, 0.25), (0.25, 0.5), (1e-12, 1), (1, 1e12), (1e12, 1e12), (1, 1e-12)],
)
def test_second_order_steps_follow_the_definition_of_node2vec(graph, p, q):
    weights = graph()
    bias = np.where(weights > 0, 1, 1 / q)
    np.fill_diagonal(bias, 1 / p)
    walks = walk_from_all(walker(weights, p, q), len(weights), 5000, 6)
    assert_steps_follow(walks[:, :2], weights)
    assert_steps_follow(walks, np.einsum("tx,vx->tvx", bias, weights))


@both_orders
def test_a_walk_depends_on_its_own_seed_alone(bias):
    walk = walker(symmetric(), *bias)
    starts, seeds = np.arange(9, dtype=np.int32), draw_seeds(np.random.default_rng(0), 9)
    assert_array_equal(walk(starts, seeds, 30)[4:], walk(starts[4:], seeds[4:], 30))


@both_orders
@pytest.mark.parametrize("graph", [symmetric, unweighted])
def test_prefetching_on_a_large_graph_changes_no_walk(graph, bias):
    small = sparse.csr_array(graph())
    large = sparse.block_diag([small] * (LEAST_UNCACHED // small.nnz + 1))
    assert_array_equal(*(walk_from_all(walker(a, *bias), 9, 20, 30) for a in (small, large)))


@both_orders
def test_a_walk_stops_at_a_dead_end(bias):
    walks = walk_from_all(walker(np.eye(3, k=1), *bias), 3, 1, 4)
    assert_array_equal(walks, [[0, 1, 2, END], [1, 2, END, END], [2, END, END, END]])
