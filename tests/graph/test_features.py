from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from graphchorus.graph.features import batched_input, is_bag_of_words, model_input, prepare_features
from graphchorus.graph.graph import Graph

N = 400
rng = np.random.default_rng(0)
WORDS = rng.random((N, 100)) < 0.08
ONE_HOT = np.eye(50)[rng.integers(50, size=N)]
AGE, SALARY = rng.uniform(20, 65, N), rng.uniform(2e4, 9e4, N)


def graph_with(table):
    return Graph.from_pairs(len(table), [], features=sparse.csr_array(table, dtype=np.float32))


def dense(matrix):
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


BAGS = {
    "binary": WORDS,
    "dense binary": ~WORDS,
    "counts": WORDS * rng.geometric(0.5, WORDS.shape),
    "tf-idf": WORDS * rng.uniform(0.01, 0.2, WORDS.shape),
    "a rare word said often": np.column_stack([WORDS, 40 * (np.arange(N) == 0)]),
}
TABLES = {
    "ages among one-hot columns": np.column_stack([AGE, ONE_HOT]),
    "rare bonuses among words": np.column_stack([SALARY * WORDS[:, 0], WORDS]),
    "ratings among one-hot columns": np.column_stack([rng.integers(1, 6, N), ONE_HOT]),
    "signed": WORDS * rng.normal(size=WORDS.shape),
    "dense": rng.random((N, 10)),
    "one sparse amount": (AGE * WORDS[:, 0])[:, None],
}


@pytest.mark.parametrize("name", BAGS)
def test_a_bag_of_words_is_divided_by_its_row_sums(name):
    bag = BAGS[name].astype(float)
    bag[1] = 0
    matrix, description = prepare_features(graph_with(bag))
    assert_allclose(dense(matrix) * bag.sum(axis=1, keepdims=True), bag, rtol=1e-5)
    assert matrix.dtype == np.float32
    assert "bag of words" in description


@pytest.mark.parametrize("name", BAGS | TABLES)
def test_any_features_can_be_brought_to_rows_of_about_length_one(name):
    matrix, _ = prepare_features(graph_with((BAGS | TABLES)[name]), "l2")
    assert np.square(dense(matrix)).sum(axis=1).mean() == pytest.approx(1, rel=1e-4)


def test_a_bag_of_words_is_centred_only_if_it_is_dense_already():
    few, many = (prepare_features(graph_with(bag), "l2").matrix for bag in (WORDS, ~WORDS))
    assert few.nnz == WORDS.sum()
    assert_allclose(many.mean(axis=0), 0, atol=1e-6)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_of_measurements_is_no_bag_of_words(name):
    assert not is_bag_of_words(sparse.csr_array(TABLES[name]))


def test_only_a_tables_numeric_columns_are_standardised():
    numeric = np.column_stack([AGE, SALARY, AGE * (AGE > 30)])
    matrix, description = prepare_features(graph_with(np.column_stack([numeric, ONE_HOT])))
    expected = (numeric - numeric.mean(axis=0)) / numeric.std(axis=0)
    assert_allclose(matrix.toarray(), np.column_stack([expected, ONE_HOT]), atol=1e-5)
    assert "standardised" in description


def test_a_constant_column_becomes_zeros():
    matrix, _ = prepare_features(graph_with(np.column_stack([AGE, np.full(N, 0.1)])))
    assert_array_equal(matrix[:, 1], 0)


def test_sparse_columns_are_scaled_without_being_filled():
    matrix, _ = prepare_features(graph_with(TABLES["signed"]))
    assert matrix.nnz == WORDS.sum()
    assert_allclose(matrix.toarray().std(axis=0), 1, rtol=1e-5)


def test_dense_features_come_as_a_plain_array():
    assert isinstance(prepare_features(graph_with(TABLES["dense"])).matrix, np.ndarray)


def test_stored_zeros_do_not_count_and_are_left_in_the_graph():
    features = sparse.csr_array(np.ones(WORDS.shape, np.float32))
    features.data[:] = WORDS.ravel()
    matrix, description = prepare_features(replace(graph_with(WORDS), features=features))
    assert "bag of words" in description
    assert (matrix.nnz, features.nnz) == (WORDS.sum(), WORDS.size)


def test_without_features_a_node_and_its_neighbours_stand_in_whatever_the_weights():
    path = Graph.from_pairs(4, [[0, 1], [1, 2]], np.array([5.0, 0.1]))
    matrix, description = prepare_features(path)
    expected = [[1 / 2, 1 / 2, 0, 0], [1 / 3, 1 / 3, 1 / 3, 0], [0, 1 / 2, 1 / 2, 0], [0, 0, 0, 1]]
    assert_allclose(matrix, expected)
    assert "neighbours" in description


@pytest.mark.parametrize("columns", [0, 2])
def test_on_a_large_graph_a_batch_sees_a_fair_sample_of_a_hubs_neighbours(columns, monkeypatch):
    table = sparse.csr_array(np.ones((N, columns), np.float32)) if columns else None
    star = Graph.from_pairs(N, [(0, leaf) for leaf in range(1, N)], features=table)
    whole, seeds = dense(model_input(star).matrix), map(np.random.default_rng, range(30))
    assert_array_equal(dense(batched_input(star, "l1", next(seeds)).matrix), whole)

    monkeypatch.setattr("graphchorus.graph.features.MANY_COLUMNS", N - 1)
    drawn = [dense(batched_input(star, "l1", seed).matrix) for seed in seeds]
    assert_array_equal(drawn[0][1:], whole[1:])
    assert_array_equal(drawn[0][0, : columns + 1], whole[0, : columns + 1])
    assert 15 < np.count_nonzero(drawn[0][0]) < 60
    assert np.mean([x[0].sum() for x in drawn]) == pytest.approx(whole[0].sum(), rel=0.1)
