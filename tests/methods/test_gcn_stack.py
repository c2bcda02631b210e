from dataclasses import replace

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.embedders import gcn_stack
from graphchorus.methods.embedders.gcn_stack import GCNStack, draw_batches
from graphchorus.methods.registry import Registry
from tests.graphs import community_graph
from tests.marks import either_device

LINKED, COMMUNITY = community_graph()
GRAPH = replace(LINKED, n_nodes=LINKED.n_nodes + 1)
NOISE = np.random.default_rng(0).normal(size=(GRAPH.n_nodes, 32)).astype(np.float32)


def stack(graph=GRAPH, x=NOISE, seed=0, device="cpu", **settings):
    context = Context(np.random.default_rng(seed), {"concat": {"vectors": x}}, device=device)
    small = {"dimensions": 16, "width": 32, "batch_size": 256, "epochs": 3}
    return GCNStack(**small | settings).fit(graph, context)["vectors"], context.notes


@either_device
def test_training_gathers_communities_even_from_noise(device):
    def gap(epochs):
        z = stack(epochs=epochs, learning_rate=0.01, device=device)[0][:-1]
        together = COMMUNITY[:, None] == COMMUNITY
        return (z @ z.T)[together].mean() - (z @ z.T)[~together].mean()

    assert gap(epochs=60) > 3 * gap(epochs=1) > 0


def test_only_a_node_without_edges_gets_zeros():
    z, notes = stack()
    assert z.shape == (GRAPH.n_nodes, 16)
    assert_array_equal(z.any(axis=1), GRAPH.degrees > 0)
    assert len(notes["curves"]["train_loss"]) == 3


def test_a_graph_without_edges_gets_zeros():
    assert_array_equal(stack(GRAPH.without(GRAPH.edges))[0], np.zeros((GRAPH.n_nodes, 16)))


def test_the_seed_alone_decides_the_vectors():
    first, again, other = (stack(seed=seed)[0].tobytes() for seed in (0, 0, 1))
    assert first == again != other


@either_device
def test_a_large_graph_is_taken_in_pieces_to_the_same_vectors(device, monkeypatch):
    whole, notes = stack(epochs=10, learning_rate=0.01, batch_size=16, device=device)
    monkeypatch.setattr(gcn_stack, "MOST_NODES_AT_ONCE", 100)
    monkeypatch.setattr("graphchorus.nn.gcn_stack.ROWS_AT_ONCE", 50)
    monkeypatch.delattr("graphchorus.nn.gcn_stack.StackModel")
    pieces, piece_notes = stack(epochs=10, learning_rate=0.01, batch_size=16, device=device)
    assert_allclose(pieces, whole, atol=1e-4)
    assert_allclose(*(each["curves"]["train_loss"] for each in (notes, piece_notes)), rtol=1e-4)


def test_the_members_overall_scale_plays_no_part():
    assert_array_equal(stack(x=64 * NOISE)[0], stack()[0])


def test_edges_are_drawn_by_weight_and_noise_by_degree_to_the_three_quarters():
    path = Graph.from_pairs(4, [[0, 1], [1, 2]], np.array([1.0, 15.0]))
    edges, noise = next(draw_batches(path, 40_000, 2, np.random.default_rng(0)))
    drawn = np.zeros((4, 4))
    np.add.at(drawn, tuple(edges.T), 1 / len(edges))
    assert_allclose(drawn, path.adjacency.toarray() / 32, atol=0.008)
    mass = np.array([1, 16, 15, 0]) ** 0.75
    assert_allclose(np.bincount(noise.ravel(), minlength=4) / 80_000, mass / mass.sum(), atol=0.008)


def test_links_are_scored_by_inner_product_over_the_chosen_members():
    spec = Registry().spec({"method": "gcn_stack", "members": ["line"]}, LinkScorer, "method")
    members = spec.inputs["embedding"].inputs["concat"].inputs.values()
    assert [member.method.name() for member in members] == ["line"]
    assert spec.method.measure == "inner_product"
