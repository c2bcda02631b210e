from dataclasses import replace

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal
from torch.nn.functional import logsigmoid

from graphchorus.graph.graph import Graph
from graphchorus.kernels.negative_sampling import noise_table
from graphchorus.kernels.skipgram import trainer
from graphchorus.kernels.streams import new_stream
from graphchorus.methods.base import Embedder
from graphchorus.methods.embedders._line_graph import incidence, line_graph_walker
from graphchorus.methods.embedders.deepwalk import DeepWalk
from graphchorus.methods.embedders.dpbcne import DPBCNE, Turn
from graphchorus.methods.registry import Registry
from graphchorus.methods.vectors import unit_rows
from graphchorus.steps.fits import Fits
from tests.graphs import community_graph, random_graph
from tests.methods.embedding import cosines, separation

both_methods = pytest.mark.parametrize("method", ["dpbcne", "line_graph_deepwalk"])


def embed_both(graph, method, **settings):
    spec = Registry().spec({"method": method, **settings}, Embedder, "method")
    arrays = Fits(graph, 0).run(spec)
    return arrays["vectors"], arrays["edge_vectors"]


def random_perspectives(method, graph, rng):
    """Nodes and edges with random tables, whose noise is always their last member."""
    edges_at = incidence(graph)
    for walker, incident in (
        (DeepWalk().walker(graph, None), edges_at),
        (line_graph_walker(graph), edges_at.T.tocsr()),
    ):
        own = method.perspective(walker, incident, 1, rng)
        for table in (own.inputs, own.outputs):
            table[:, : method.dimensions] = rng.normal(0, 0.4, (len(table), method.dimensions))
        noise = noise_table(np.eye(len(own.inputs))[-1])
        yield replace(own, words=own.words._replace(noise=noise))


@pytest.mark.parametrize("walked", ["nodes", "edges"])
def test_a_coupled_update_is_the_gradient_of_the_objective(walked):
    rng, alpha, negatives, rate = np.random.default_rng(0), 0.3, 2, 1e-3
    method = DPBCNE(dimensions=8, alpha=alpha, negatives=negatives, rate=rate)
    # A path 0 - 1 - 2 - 3, and apart from it the noise: node 5, and edge 3.
    graph = Graph.from_pairs(6, [(0, 1), (1, 2), (2, 3), (4, 5)])
    nodes, edges = random_perspectives(method, graph, rng)
    own, other = (nodes, edges) if walked == "nodes" else (edges, nodes)
    tables = own.inputs, own.outputs, other.inputs, other.outputs
    before = [torch.tensor(table, dtype=torch.float64, requires_grad=True) for table in tables]
    inputs, own_outputs, _, other_outputs = before

    def ell(source, outputs, target):
        logits = outputs @ inputs[source]
        return logsigmoid(logits[target]) + negatives * logsigmoid(-logits[-1])

    def gradient(y_of_0, y_of_1):
        walk_terms = ell(0, own_outputs, 1) + ell(1, own_outputs, 0)
        coupling = ell(0, other_outputs, y_of_0) + ell(1, other_outputs, y_of_1)
        objective = alpha * walk_terms + (1 - alpha) * coupling
        return torch.cat(torch.autograd.grad(objective, before, materialize_grads=True)).numpy()

    turns = [Turn(0, own, np.int32([[0, 1]]))]
    learner = trainer(len(own.inputs), 2, 1, negatives, 8, new_stream(rng))
    method.learn_walks(turns, learner)
    method.learn_coupling(turns, learner, other)
    step = (np.vstack(tables) - torch.cat(before).detach().numpy()) / rate
    first, second = (own.incident[[x]].indices for x in (0, 1))
    errors = [np.abs(step - gradient(y, z)).max() for y in first for z in second]
    assert np.abs(step).max() > 0.3
    assert sum(error < 0.005 for error in errors) == 1  # That of the y which were drawn.


def share_with_both_ends_first(graph, **settings):
    """The share of edges that are more like each of their ends than like 100 other nodes."""
    nodes, edges = embed_both(graph, "dpbcne", **settings)
    alike, rng = unit_rows(edges) @ unit_rows(nodes).T, np.random.default_rng(0)
    everyone = np.arange(graph.n_nodes)
    others = [rng.choice(np.delete(everyone, ends), 100, replace=False) for ends in graph.edges]
    own, negatives = (np.take_along_axis(alike, np.array(n), 1) for n in (graph.edges, others))
    return np.mean(own.min(axis=1) > negatives.max(axis=1))


def test_an_edges_own_ends_outrank_100_random_nodes_only_with_coupling():
    graph, _ = community_graph(600, 6, inside=0.04, across=0.002)
    assert share_with_both_ends_first(graph) >= 0.9
    assert share_with_both_ends_first(graph, alpha=1) < 0.1


def test_the_default_walks_train_edge_vectors_until_they_tell_which_edges_meet():
    graph, _ = community_graph()
    ends = np.eye(graph.n_nodes)[graph.edges].sum(axis=1)
    meet, alike = cosines(ends) > 0, cosines(embed_both(graph, "dpbcne")[1])
    assert np.mean(alike[meet] > np.quantile(alike[~meet], 0.999)) > 0.95


@both_methods
def test_nodes_and_edges_gather_by_community(method):
    graph, community = community_graph(120, 4, inside=0.25, across=0.005)
    nodes, edges = embed_both(graph, method)
    u, v = community[graph.edges].T
    assert separation(nodes, community) > 0.95
    assert separation(edges[u == v], u[u == v]) > 0.95


@both_methods
def test_an_isolated_node_gets_zeros_and_a_lone_edge_a_trained_vector(method):
    graph = Graph.from_pairs(33, np.vstack([random_graph(30, 90).edges, [30, 31]]))
    nodes, edges = embed_both(graph, method, dimensions=20)
    assert (nodes.shape, edges.shape) == ((33, 20), (91, 20))
    assert_array_equal(nodes.any(axis=1), graph.degrees > 0)
    assert np.linalg.norm(edges[-1]) > 1  # It starts at about 0.13.


@both_methods
def test_a_graph_without_edges_gets_zeros(method):
    nodes, edges = embed_both(Graph.from_pairs(3, []), method, dimensions=4)
    assert_array_equal(nodes, np.zeros((3, 4)))
    assert edges.shape == (0, 4)


@both_methods
def test_weights_change_nothing(method):
    weighted = random_graph(20, 50, weighted=True)
    found = [embed_both(each, method) for each in (weighted, weighted.only(weighted.edges))]
    assert_array_equal(*map(np.vstack, found))


@pytest.mark.parametrize("directed", [False, True])
def test_line_graph_deepwalk_gives_a_node_the_mean_of_its_edges(directed):
    graph = random_graph(12, 50, directed=directed)
    nodes, edges = embed_both(graph, "line_graph_deepwalk")
    means = [edges[(graph.edges == node).any(axis=1)].mean(axis=0) for node in range(12)]
    assert_allclose(nodes, means, atol=1e-6)
