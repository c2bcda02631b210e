import numpy as np
import pytest

from graphchorus.graph.negatives import count_non_edges, sample_non_edges
from tests.graphs import bipartite_graph, random_graph


@pytest.mark.parametrize(
    ("graph", "possible"),
    [
        (random_graph(12, 60), 66),
        (random_graph(12, 60, directed=True), 132),
        (bipartite_graph(7, 10, 60), 70),
    ],
)
def test_asking_for_too_many_non_edges_gives_each_one_once(graph, possible):
    pairs = sample_non_edges(graph, 1000, np.random.default_rng(0))
    assert len(pairs) == len(set(graph.encode(pairs))) == possible - 60
    assert count_non_edges(graph) == possible - 60
    assert not graph.has_edges(pairs).any()
    assert (pairs[:, 0] != pairs[:, 1]).all()
    if graph.sides is not None:
        assert (graph.sides[pairs] == [False, True]).all()


def test_non_edges_are_drawn_uniformly():
    graph, rng = random_graph(8, 18), np.random.default_rng(0)
    codes = np.concatenate([graph.encode(sample_non_edges(graph, 3, rng)) for _ in range(1000)])
    counts = np.unique(codes, return_counts=True)[1]
    assert len(counts) == 10
    assert np.abs(counts - 300).max() < 55
