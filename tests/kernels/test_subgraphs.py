from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from graphchorus.graph.graph import Graph
from graphchorus.kernels.subgraph_unions import disjoint_union
from graphchorus.kernels.subgraphs import Reach, enclosing_subgraphs
from tests.graphs import random_graph
from tests.subgraphs import edge_index, edges_of, extract, labels_of, stock_labels, stock_subgraph

GRAPH = random_graph(40, 60)
PAIRS = np.concatenate([GRAPH.edges[::2], random_graph(40, 30, seed=1).edges])
STAR = Graph.from_pairs(12, [(0, leaf) for leaf in range(1, 12)])


def test_labels_of_a_small_graph_follow_the_double_radius_formula():
    # Three paths join 0 and 1, through {2}, {3, 4} and {5, 6, 7}. Node 8 hangs from 0 alone.
    paths = [(0, 1), (0, 2, 1), (0, 3, 4, 1), (0, 5, 6, 7, 1), (0, 8)]
    graph = Graph.from_pairs(9, [edge for path in paths for edge in nx.utils.pairwise(path)])
    labels = labels_of(extract(graph, [(0, 1)], hops=2), 0)
    assert labels == {0: 1, 1: 1, 2: 2, 3: 3, 4: 3, 5: 4, 6: 5, 7: 4, 8: 0}


@pytest.mark.parametrize("hops", [1, 2, 3])
def test_labels_are_those_of_the_pyg_example(hops):
    subgraphs, edges = extract(GRAPH, PAIRS, hops), edge_index(GRAPH)
    for k, pair in enumerate(PAIRS.tolist()):
        assert labels_of(subgraphs, k) == stock_labels(stock_subgraph(edges, 40, pair, hops))


@pytest.mark.parametrize(("hops", "max_nodes"), [(1, 40), (2, 40), (2, 8), (3, 3)])
def test_a_subgraph_is_the_nearest_nodes_with_all_their_edges_but_the_pairs_own(hops, max_nodes):
    graph = nx.from_scipy_sparse_array(GRAPH.adjacency)
    subgraphs = extract(GRAPH, PAIRS, hops, max_nodes)
    for k, (x, y) in enumerate(PAIRS.tolist()):
        near = nx.multi_source_dijkstra_path_length(graph, {x, y}, cutoff=hops)
        nodes = list(labels_of(subgraphs, k))
        assert [near[node] for node in nodes] == sorted(near.values())[:max_nodes]
        expected = set(graph.subgraph(nodes).to_directed().edges) - {(x, y), (y, x)}
        assert sorted((nodes[i], nodes[j]) for i, j in edges_of(subgraphs, k)) == sorted(expected)


def test_a_subgraph_is_the_same_whether_or_not_its_pair_is_linked():
    for pair in GRAPH.edges[:20, None]:
        linked, hidden = (extract(n, pair, 2, 8) for n in (GRAPH, GRAPH.without(pair)))
        for one, other in zip(linked, hidden, strict=True):
            assert_array_equal(one, other)


def test_a_sampled_subgraph_ignores_the_order_of_its_ends_and_the_other_pairs():
    together = extract(GRAPH, PAIRS, 2, 8)
    for k, (x, y) in enumerate(PAIRS):
        alone = extract(GRAPH, [(y, x)], 2, 8)
        assert list(labels_of(alone, 0).items()) == list(labels_of(together, k).items())


def test_neither_the_cap_nor_the_order_favours_any_node_number():
    orders = np.array([extract(STAR, [(0, 1)], 1, 5, seed).nodes for seed in range(3000)])
    assert orders[:, 0].mean() == pytest.approx(0.5, abs=0.03)
    for place in (2, 3, 4):
        assert list(Counter(orders[:, place]).values()) == pytest.approx([300] * 10, abs=55)


def test_no_ring_is_added_once_there_are_enough_nodes():
    a = Graph.from_pairs(20, [(i, i + 1) for i in range(19)]).adjacency
    reach = Reach(hops=10, enough_nodes=5, max_nodes=20, seed=0)
    subgraphs = enclosing_subgraphs(a.indptr, a.indices, np.array([[9, 10]]), reach)
    assert sorted(subgraphs.nodes) == [7, 8, 9, 10, 11, 12]


def test_a_node_paired_with_itself_has_an_isolated_copy():
    subgraphs = extract(STAR, [(3, 3), (1, 2)])
    assert subgraphs.nodes[:3].tolist() == [3, 3, 0]
    assert edges_of(subgraphs, 0).tolist() == [[0, 2], [2, 0]]
    assert labels_of(subgraphs, 1) == {1: 1, 2: 1, 0: 2}


def test_a_complete_graph_fills_its_subgraph():
    subgraphs = extract(Graph.from_pairs(9, list(combinations(range(9), 2))), [(0, 1)] * 5)
    assert len(subgraphs.neighbours) == 5 * (9 * 8 - 2)


def test_a_union_is_the_block_diagonal_of_a_plus_i():
    subgraphs, chosen = extract(GRAPH, PAIRS, 2), np.array([7, 0, 41, 7])
    blocks = [np.eye(len(labels_of(subgraphs, k))) for k in chosen]
    for block, k in zip(blocks, chosen, strict=True):
        block[*edges_of(subgraphs, k).T] = 1
    expected = sparse.csr_array(sparse.block_diag(blocks).toarray())

    union = disjoint_union(subgraphs, chosen)
    assert_array_equal(union.indptr, expected.indptr)
    assert_array_equal([union.rows, union.columns], expected.nonzero())
    assert_array_equal(union.rows[union.mirrors], union.columns)
    assert_array_equal(union.columns[union.mirrors], union.rows)
    nodes = [node for k in chosen for node in labels_of(subgraphs, k)]
    assert_array_equal(subgraphs.nodes[union.origins], nodes)
