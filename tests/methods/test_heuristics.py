import tracemalloc

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import LinkScorer
from graphchorus.methods.registry import Registry
from graphchorus.methods.scorers._columns import entries, first_end_is_commoner
from graphchorus.steps.fits import Fits
from tests.graphs import random_graph

N = 50
# So few edges leave isolated nodes, several components and dead ends.
UNDIRECTED = random_graph(N, 60, weighted=True)
DIRECTED = random_graph(N, 90, weighted=True, directed=True)
PAIRS = np.argwhere(np.ones((N, N)))
either_kind = pytest.mark.parametrize("graph", [UNDIRECTED, DIRECTED], ids=["plain", "directed"])
GLOBAL = ["katz", "pagerank", "simrank"]


def score(graph, method, pairs, **settings):
    spec = Registry().spec({"method": method, **settings}, LinkScorer, "method")
    return Fits(graph, seed=0).score(spec, np.asarray(pairs, np.int64).reshape(-1, 2))


def matrix(graph, method, **settings):
    return score(graph, method, PAIRS, **settings).reshape(N, N)


def as_networkx(graph):
    twin = nx.empty_graph(N, nx.DiGraph if graph.directed else nx.Graph)
    twin.add_weighted_edges_from(zip(*graph.edges.T.tolist(), graph.weights, strict=True))
    return twin


INDICES = {
    "common_neighbours": lambda g, pairs: [(*p, len(nx.common_neighbors(g, *p))) for p in pairs],
    "jaccard": nx.jaccard_coefficient,
    "adamic_adar": nx.adamic_adar_index,
    "resource_allocation": nx.resource_allocation_index,
    "preferential_attachment": nx.preferential_attachment,
}


@pytest.mark.parametrize("n_edges", [60, 200], ids=["sparse", "dense"])
@pytest.mark.parametrize("method", INDICES)
def test_neighbourhood_indices_agree_with_networkx(method, n_edges):
    graph = random_graph(N, n_edges, weighted=True)
    pairs = np.column_stack(np.triu_indices(N, 1))
    expected = [value for *_, value in INDICES[method](as_networkx(graph), pairs.tolist())]
    assert_allclose(score(graph, method, pairs), expected, rtol=1e-6)


@either_kind
@pytest.mark.parametrize("beta", [0.001, 0.15])
def test_katz_is_the_discounted_count_of_walks(graph, beta):
    a = nx.to_numpy_array(as_networkx(graph), weight=None)
    expected = sum(np.linalg.matrix_power(beta * a, length) for length in range(1, 100))
    assert_allclose(matrix(graph, "katz", beta=beta), expected, rtol=1e-7)


def test_katz_ranks_pairs_that_are_too_far_apart_for_float32():
    path = Graph.from_pairs(60, [(k, k + 1) for k in range(59)])
    assert_allclose(score(path, "katz", [(0, 58), (0, 59)]), [1e-174, 1e-177], rtol=1e-3)


def test_katz_refuses_a_beta_that_diverges_and_names_one_that_works():
    clique = Graph.from_pairs(11, np.column_stack(np.triu_indices(11, 1)))
    with pytest.raises(InputError, match=r"beta is 0\.1, .* Set beta to 0\.09 or less"):
        score(clique, "katz", [(0, 1)], beta=0.1)
    assert score(clique, "katz", [(0, 1)], beta=0.09) > 0


def test_the_default_beta_converges_on_a_dense_graph():
    clique = Graph.from_pairs(1101, np.column_stack(np.triu_indices(1101, 1)))
    expected = np.linalg.inv(np.eye(1101) - 0.5 / 1100 * clique.adjacency.toarray())[0, 1]
    assert_allclose(score(clique, "katz", [(0, 1)]), expected, rtol=1e-6)


def test_katz_takes_any_beta_where_walks_cannot_loop():
    chain = Graph.from_pairs(3, [(0, 1), (1, 2)], directed=True)
    assert_allclose(score(chain, "katz", [(0, 2), (2, 0)], beta=0.9), [0.81, 0])


@either_kind
def test_pagerank_is_the_stationary_distribution_of_the_restarting_walk(graph):
    twin, rooted = as_networkx(graph), np.empty((N, N))
    for root in range(N):
        walk = nx.google_matrix(twin, 0.85, personalization={root: 1})
        rooted[root] = np.linalg.matrix_power(walk, 512)[root]
    expected = rooted if graph.directed else rooted + rooted.T
    assert_allclose(matrix(graph, "pagerank"), expected, rtol=1e-7)


@either_kind
@pytest.mark.parametrize("method", ["katz", "pagerank"])
def test_a_search_with_room_for_the_whole_graph_finds_the_exact_scores(graph, method):
    assert_allclose(matrix(graph, method, exact_up_to=0), matrix(graph, method), 1e-3, 1e-7)


@either_kind
def test_a_search_without_room_counts_the_walks_of_one_and_two_steps(graph, monkeypatch):
    monkeypatch.setattr("graphchorus.methods.scorers._walk_sums.SEARCH_BUDGET", 1)
    m = 0.1 * nx.to_numpy_array(as_networkx(graph), weight=None)
    assert_allclose(matrix(graph, "katz", beta=0.1, exact_up_to=0), m + m @ m, rtol=1e-6)


@either_kind
@pytest.mark.parametrize("method", ["katz", "pagerank"])
def test_a_short_search_is_a_lower_bound_that_other_pairs_do_not_change(graph, method, monkeypatch):
    monkeypatch.setattr("graphchorus.methods.scorers._walk_sums.SEARCH_BUDGET", 40)
    found, exact = matrix(graph, method, exact_up_to=0), matrix(graph, method)
    assert (found <= exact).all()
    assert (found < exact).any()
    assert_array_equal(score(graph, method, PAIRS[::-7], exact_up_to=0), found.ravel()[::-7])


def test_shared_neighbours_are_the_entries_of_the_squared_adjacency():
    a = (UNDIRECTED.adjacency.toarray() > 0).astype(int)
    assert_array_equal(matrix(UNDIRECTED, "common_neighbours"), a @ a)


def test_simrank_is_close_to_the_fixed_point_of_its_definition():
    a = UNDIRECTED.adjacency.toarray() > 0
    p, expected = a / a.sum(axis=1, keepdims=True).clip(min=1), np.eye(N)
    for _ in range(100):
        expected = 0.8 * p @ expected @ p.T
        np.fill_diagonal(expected, 1)
    assert_allclose(matrix(UNDIRECTED, "simrank"), expected, rtol=0.05, atol=0.002)


def test_reciprocity_marks_the_reverse_of_each_visible_edge():
    expected = nx.to_numpy_array(as_networkx(DIRECTED), weight=None).T
    assert_array_equal(matrix(DIRECTED, "reciprocity"), expected)


@pytest.mark.parametrize("method", ["jaccard", "adamic_adar", *GLOBAL])
def test_an_undirected_pair_scores_the_same_either_way_round(method):
    scores = matrix(UNDIRECTED, method)
    assert_array_equal(scores, scores.T)


@either_kind
@pytest.mark.parametrize("method", GLOBAL)
def test_a_score_is_the_same_from_either_ends_solve(graph, method):
    scores = matrix(graph, method)
    assert_array_equal(score(graph, method, [(25, v) for v in range(N)]), scores[25])
    assert_array_equal(score(graph, method, [(u, 25) for u in range(N)]), scores[:, 25])


@pytest.mark.parametrize("method", ["katz", "pagerank"])
def test_pairs_that_a_symmetry_exchanges_stay_tied(method):
    cycle = np.random.default_rng(0).permutation(N)
    graph = Graph.from_pairs(N, np.column_stack([cycle, np.roll(cycle, 1)]))
    assert len(set(score(graph, method, np.column_stack([cycle, np.roll(cycle, 7)])))) == 1


@pytest.mark.parametrize("method", ["jaccard", "adamic_adar", "reciprocity", *GLOBAL])
def test_no_edges_give_zeros_and_no_pairs_give_no_scores(method):
    assert score(Graph.from_pairs(3, []), method, [(0, 1)]).tolist() == [0]
    assert score(UNDIRECTED, method, []).tolist() == []


def test_the_end_that_repeats_is_found_on_either_side():
    assert first_end_is_commoner(np.array([(0, 5), (5, 7), (5, 9)])).tolist() == [False, True, True]


def test_each_column_is_computed_once():
    s, widths = np.random.default_rng(0).random((N, N)), []

    def times(x):
        widths.append(x.shape[1])
        return s @ x

    assert_array_equal(entries(times, N, PAIRS), s.ravel())
    assert sum(widths) == N


@pytest.mark.parametrize(
    ("method", "settings"), [("katz", {}), ("pagerank", {}), ("simrank", {"samples": 2})]
)
def test_a_hub_does_not_need_memory_for_all_pairs(method, settings):
    n = 10_000
    star = Graph.from_pairs(n, [(0, leaf) for leaf in range(1, n)])
    score(UNDIRECTED, method, [(1, 2)], **settings)  # Compiling takes memory of its own.
    tracemalloc.start()
    score(star, method, [(1, leaf) for leaf in range(2, n)], **settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < n * n / 10
