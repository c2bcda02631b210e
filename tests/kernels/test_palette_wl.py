from math import prod

import networkx as nx
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.graph.graph import Graph
from graphchorus.kernels.palette_wl import LOG_UNIT, log_primes, ordered_adjacencies
from tests.graphs import random_graph
from tests.subgraphs import edges_of, extract, labels_of

PRIMES = [n for n in range(2, 200) if all(n % divisor for divisor in range(2, n))]


def ranks(keys):
    distinct = sorted(set(keys.values()))
    return {node: distinct.index(key) for node, key in keys.items()}


def palette_order(graph):
    """Palette-WL around the pair (0, 1), with exact products of primes."""
    hops = [nx.single_source_shortest_path_length(graph, end) for end in (0, 1)]
    far = 2 * (len(graph) + 1)
    colours = ranks({i: prod(h.get(i, far) for h in hops) for i in graph})
    for _ in graph:
        colours = ranks(
            {i: (colours[i], prod(PRIMES[colours[j]] for j in graph[i])) for i in graph}
        )
    return sorted(graph, key=colours.get)


def test_log_primes_are_the_logarithms_of_the_primes():
    assert_allclose(log_primes(len(PRIMES)) / LOG_UNIT, np.log(PRIMES), atol=1e-8)


def test_adjacencies_follow_the_plain_palette_wl_order():
    subgraphs = extract(random_graph(40, 70), random_graph(40, 60, seed=1).edges, hops=2)
    for k, found in enumerate(ordered_adjacencies(subgraphs, 10)):
        graph = nx.empty_graph(len(labels_of(subgraphs, k)))
        graph.add_edges_from(edges_of(subgraphs, k).tolist())
        expected = nx.to_numpy_array(graph, palette_order(graph)[:10])
        assert_array_equal(found, np.pad(expected, (0, 10 - len(expected))))


def test_the_pair_comes_first_and_a_common_neighbour_next():
    graph = Graph.from_pairs(5, [(3, 4), (3, 2), (4, 2), (4, 0), (4, 1)])
    (found,) = ordered_adjacencies(extract(graph, [(3, 4)]), 4)
    assert found.tolist() == [[0, 0, 1, 0], [0, 0, 1, 1], [1, 1, 0, 0], [0, 1, 0, 0]]
