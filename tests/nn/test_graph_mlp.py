import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from scipy import sparse
from torch.testing import assert_close

from graphchorus.methods.propagation import normalised_adjacency
from graphchorus.nn.graph_mlp import fill_batch, neighbour_contrast, power_among
from tests.graphs import random_graph

ADJACENCY = normalised_adjacency(random_graph(60, 70, weighted=True))
NODES = np.random.default_rng(0).permutation(60)[:20]


@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_closeness_is_a_block_of_the_whole_graphs_power(order):
    power = np.linalg.matrix_power(ADJACENCY.toarray(), order)
    assert_allclose(power_among(ADJACENCY, NODES, order).toarray(), power[np.ix_(NODES, NODES)])


def test_the_contrast_and_its_gradient_are_those_of_the_plain_formula():
    z = torch.tensor(np.random.default_rng(1).normal(size=(20, 5)), requires_grad=True)
    closeness = power_among(ADJACENCY, NODES, 2)
    gamma, terms = closeness.toarray(), []
    for i in range(20):
        e = {j: (torch.cosine_similarity(z[i], z[j], 0) / 0.5).exp() for j in range(20) if j != i}
        if any(gamma[i, j] for j in e):
            terms.append(-(sum(e[j] * gamma[i, j] for j in e) / sum(e.values())).log())
    assert 0 < len(terms) < 20
    found, expected = neighbour_contrast(z, closeness, 0.5), torch.stack(terms).mean()
    assert_close(found, expected)
    assert_close(torch.autograd.grad(found, z), torch.autograd.grad(expected, z))


def test_a_batch_without_neighbours_has_no_contrast():
    assert neighbour_contrast(torch.ones(3, 2), sparse.eye_array(3, format="coo"), 1) == 0


@pytest.mark.parametrize(("n_nodes", "size"), [(8, 8), (12, 10), (10**9, 10)])
def test_a_batch_starts_with_its_labelled_nodes_and_repeats_none(n_nodes, size):
    batch = fill_batch(np.array([7, 0, 3]), 10, n_nodes, np.random.default_rng(0))
    assert batch[:3].tolist() == [7, 0, 3]
    assert len(batch) == len(set(batch)) == size
