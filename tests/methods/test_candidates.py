import numpy as np
import pytest

from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import count_non_edges
from graphchorus.methods.base import Context
from graphchorus.methods.preparations.candidates import Candidates
from tests.graphs import bipartite_graph, random_graph


def propose(graph, per_node=4, seed=0):
    return Candidates(per_node=per_node).fit(graph, Context(np.random.default_rng(seed)))["pairs"]


@pytest.mark.parametrize("graph", [random_graph(), random_graph(directed=True), bipartite_graph()])
def test_candidates_are_distinct_non_edges_of_the_right_kind_and_bounded(graph):
    pairs = propose(graph)
    assert graph.n_nodes < len(set(graph.encode(pairs))) == len(pairs)
    assert not graph.has_edges(pairs).any()
    assert len(pairs) <= 4 * graph.n_nodes + graph.directed * (4 * 60 + len(graph.edges))
    if graph.sides is not None:
        assert (graph.sides[pairs] == [False, True]).all()
    if graph.directed:
        assert graph.including(pairs).has_edges(graph.edges[:, ::-1]).all()


def test_a_small_graph_gives_every_non_edge_between_linked_nodes():
    graph = random_graph(30, 25)
    assert len(propose(graph, per_node=50)) == count_non_edges(graph, graph.degrees > 0)


def test_ties_around_a_hub_are_not_settled_by_node_number():
    star = Graph.from_pairs(2001, np.column_stack([np.zeros(2000, int), np.arange(1, 2001)]))
    assert 900 < np.mean([propose(star, seed=seed).mean() for seed in range(20)]) < 1100
