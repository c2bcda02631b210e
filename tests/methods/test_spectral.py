from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.graph.graph import Graph
from tests.graphs import community_graph, random_graph
from tests.methods.embedding import embed, separation


def test_many_small_components_neither_hide_the_communities_nor_merge():
    graph, groups = community_graph()
    couples = np.arange(240, 640).reshape(-1, 2)
    scattered = Graph.from_pairs(640, np.vstack([graph.edges, couples]))
    vectors = embed(scattered, "spectral", dimensions=16)
    assert separation(vectors[:240], groups) > 0.98
    assert separation(vectors[240:], np.arange(400) // 2) > 0.98


def test_both_sides_of_a_bipartite_community_are_alike():
    graph, groups = community_graph(inside=0.3)
    sides = np.arange(240) % 2 == 1
    across = graph.edges[sides[graph.edges].sum(axis=1) == 1]
    assert separation(embed(Graph.from_pairs(240, across, sides=sides), "spectral"), groups) > 0.9


def test_weights_alone_can_make_communities():
    graph, groups = random_graph(120, 2500), np.arange(120) % 3
    inside = np.equal(*groups[graph.edges].T)
    weighted = replace(graph, weights=np.where(inside, 20.0, 1.0))
    assert separation(embed(weighted, "spectral"), groups) > 0.95
    assert separation(embed(graph, "spectral"), groups) < 0.6


@pytest.mark.parametrize("edges", [[], [(0, 1)], [(0, 1), (1, 2), (3, 4)]], ids=len)
def test_linked_nodes_of_a_tiny_graph_get_unit_vectors_and_the_others_zeros(edges):
    graph = Graph.from_pairs(6, np.array(edges))
    vectors = embed(graph, "spectral")
    assert vectors.shape == (6, 128)
    assert_allclose(np.linalg.norm(vectors, axis=1), graph.degrees > 0, atol=1e-6)
