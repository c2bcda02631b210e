from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.stats import chisquare

from graphchorus.graph.graph import Graph
from graphchorus.nn.neighbourhoods import pool_maximum, sample_neighbours
from tests.graphs import random_graph

GRAPH = random_graph(60, 100, weighted=True)


def sample(graph, nodes, most, importance=None):
    importance = np.ones(graph.n_nodes) if importance is None else importance
    return sample_neighbours(graph.adjacency, nodes, most, importance, np.random.default_rng(0))


def rows_of(matrix):
    return np.split(matrix.indices, matrix.indptr[1:-1])


@pytest.mark.parametrize("most", [1, 3, 100, None])
def test_a_sample_is_distinct_neighbours_and_all_of_them_where_there_are_fewer(most):
    nodes = np.arange(60)[::-1]
    assert GRAPH.degrees.min() == 0
    for node, drawn in zip(nodes, rows_of(sample(GRAPH, nodes, most)), strict=True):
        assert len(drawn) == len(set(drawn)) == min(GRAPH.degrees[node], most or 60)
        assert set(drawn) <= set(rows_of(GRAPH.adjacency)[node])


def test_every_subset_of_neighbours_is_equally_likely_whatever_their_weights():
    star = Graph.from_pairs(7, [[0, leaf] for leaf in range(1, 7)], np.arange(1.0, 7))
    drawn = sample(star, np.zeros(20_000, int), 3, importance=np.arange(1.0, 8))
    counts = Counter(map(tuple, np.sort(drawn.indices.reshape(-1, 3))))
    assert set(counts) == set(combinations(range(1, 7), 3))
    assert chisquare(list(counts.values())).pvalue > 0.01


def test_shares_are_importance_over_its_sum_in_the_sample():
    importance = np.arange(1.0, 61)
    shares = sample(GRAPH, np.flatnonzero(GRAPH.degrees), 2, importance).toarray()
    weights = (shares > 0) * importance
    assert_allclose(shares, weights / weights.sum(axis=1, keepdims=True), rtol=1e-6)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("nodes", [np.arange(60), np.flatnonzero(GRAPH.degrees == 0)])
def test_the_maximum_counts_unstored_zeros_and_keeps_its_form(form, nodes):
    x = np.random.default_rng(0).integers(-2, 2, (60, 9)).astype(np.float32)
    drawn = sample(GRAPH, nodes, 3)
    expected = [x[row].max(axis=0) if len(row) else np.zeros(9) for row in rows_of(drawn)]
    pooled = pool_maximum(drawn, form(x))
    assert type(pooled) is type(form(x))
    assert_array_equal(sparse.csr_array(pooled).toarray(), expected)
