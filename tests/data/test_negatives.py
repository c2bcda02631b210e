import numpy as np
import pytest

from graphchorus.data.negatives import count_non_edges, sample_non_edges
from tests.graphs import bipartite_network, random_network


@pytest.mark.parametrize(
    ("network", "possible"),
    [
        (random_network(12, 60), 66),
        (random_network(12, 60, directed=True), 132),
        (bipartite_network(7, 10, 60), 70),
    ],
)
def test_asking_for_too_many_non_edges_gives_each_one_once(network, possible):
    pairs = sample_non_edges(network, 1000, np.random.default_rng(0))
    assert len(pairs) == len(set(network.encode(pairs))) == possible - 60
    assert count_non_edges(network) == possible - 60
    assert not network.has_edges(pairs).any()
    assert (pairs[:, 0] != pairs[:, 1]).all()
    if network.sides is not None:
        assert (network.sides[pairs] == [False, True]).all()


def test_non_edges_are_drawn_uniformly():
    network, rng = random_network(8, 18), np.random.default_rng(0)
    codes = np.concatenate([network.encode(sample_non_edges(network, 3, rng)) for _ in range(1000)])
    counts = np.unique(codes, return_counts=True)[1]
    assert len(counts) == 10
    assert np.abs(counts - 300).max() < 55
