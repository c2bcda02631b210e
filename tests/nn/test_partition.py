from copy import deepcopy

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.graph.features import model_input
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import Labelled
from graphchorus.methods.propagation import normalised_adjacency
from graphchorus.nn.gcn import GCNModel
from graphchorus.nn.partition import Part, divide, restricted
from graphchorus.nn.passes import InParts, Whole
from tests.graphs import community_graph, hub_graph, random_graph

STAR = Graph.from_pairs(600, [(0, leaf) for leaf in range(1, 500)])


def parts_of(graph, most, seed=0):
    a_hat, rng = normalised_adjacency(graph), np.random.default_rng(seed)
    return divide(a_hat, 1 + graph.degrees, most, rng)


@pytest.mark.parametrize(
    "graph",
    [hub_graph(2000)[0], STAR, Graph.from_pairs(900, [])],
    ids=["hubs", "star", "bare"],
)
def test_every_node_is_in_one_core_and_no_part_is_more_than_a_node_too_large(graph):
    parts, sizes = parts_of(graph, 600), 1 + graph.degrees
    assert_array_equal(np.sort(np.concatenate([part.core for part in parts])), range(len(sizes)))
    for part in parts:
        assert len(set(part.nodes)) == len(part.nodes)
        assert sizes[part.nodes].sum() - sizes[part.core].max() <= 600


def test_cores_follow_communities_and_halos_hold_most_other_neighbours():
    graph, _ = community_graph(800, 40, inside=0.4, across=0.001)
    inside = with_halo = 0
    for part in parts_of(graph, 2000):
        inside += graph.adjacency[part.core][:, part.core].nnz / graph.adjacency.nnz
        with_halo += graph.adjacency[part.core][:, part.nodes].nnz / graph.adjacency.nnz
    assert inside > 0.7
    assert with_halo > 0.95


def test_cores_do_not_follow_the_numbering():
    first = parts_of(Graph.from_pairs(1000, []), 1000)[0].core
    assert 400 < first.mean() < 600


def test_a_restricted_row_is_still_a_mean_over_neighbours():
    graph = random_graph(weighted=True)
    a_hat, nodes = normalised_adjacency(graph), np.arange(59, 0, -2)
    roots = np.sqrt(1 + graph.adjacency.sum(axis=1) / np.median(graph.weights))[nodes]
    steps = a_hat.toarray()[np.ix_(nodes, nodes)] * roots
    expected = steps / steps.sum(axis=1, keepdims=True)
    assert_allclose(restricted(a_hat, nodes).toarray() * roots / roots[:, None], expected)


def test_parts_with_complete_halos_give_the_whole_graphs_loss_gradient_and_logits():
    graph, rng = random_graph(), np.random.default_rng(0)
    x, a_hat = model_input(graph).matrix, normalised_adjacency(graph)
    cores = np.split(rng.permutation(60), [2, 25])
    parts = [Part(core, np.setdiff1d(range(60), core)) for core in cores]
    nodes = rng.permutation(np.concatenate(cores[1:]))[:20]
    labelled = Labelled(nodes, np.eye(3, dtype=bool)[nodes % 3])
    whole, parted = Whole(x, a_hat, "cpu"), InParts(x, a_hat, parts, "cpu")
    model = GCNModel(60, 3, width=8, dropout=0)
    twin = deepcopy(model)

    loss = whole.loss(lambda inputs, fitted: fitted.loss(model(*inputs)), labelled)
    loss.backward()
    summed = parted.loss(lambda inputs, fitted: fitted.loss(twin(*inputs)), labelled)
    torch.testing.assert_close(summed, loss.detach())
    torch.testing.assert_close(*([p.grad for p in m.parameters()] for m in (twin, model)))
    torch.testing.assert_close(parted.logits(model, nodes), whole.logits(model, nodes))
