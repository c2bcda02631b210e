import numpy as np
import pytest

from graphchorus.data.negatives import count_non_edges
from graphchorus.data.network import Network
from graphchorus.methods.base import Context
from graphchorus.methods.preparations.candidates import Candidates
from tests.graphs import bipartite_network, random_network


def propose(network, per_node=4, seed=0):
    return Candidates(per_node=per_node).run(network, Context(np.random.default_rng(seed)))["pairs"]


@pytest.mark.parametrize(
    "network", [random_network(), random_network(directed=True), bipartite_network()]
)
def test_candidates_are_distinct_non_edges_of_the_right_kind_and_bounded(network):
    pairs = propose(network)
    assert network.n_nodes < len(set(network.encode(pairs))) == len(pairs)
    assert not network.has_edges(pairs).any()
    assert len(pairs) <= 4 * network.n_nodes + network.directed * (4 * 60 + len(network.edges))
    if network.sides is not None:
        assert (network.sides[pairs] == [False, True]).all()
    if network.directed:
        assert network.including(pairs).has_edges(network.edges[:, ::-1]).all()


def test_a_small_graph_gives_every_non_edge_between_linked_nodes():
    network = random_network(30, 25)
    assert len(propose(network, per_node=50)) == count_non_edges(network, network.degrees > 0)


def test_ties_around_a_hub_are_not_settled_by_node_number():
    star = Network.from_pairs(2001, np.column_stack([np.zeros(2000, int), np.arange(1, 2001)]))
    assert 900 < np.mean([propose(star, seed=seed).mean() for seed in range(20)]) < 1100
