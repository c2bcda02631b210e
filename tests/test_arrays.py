import numpy as np
import pytest
from numpy.testing import assert_array_equal

from graphchorus.common.arrays import distinct, first_of_each, places_in, stable_order
from graphchorus.evaluation.top_lists import best_first


@pytest.mark.parametrize("size", [0, 1, 500, 120_000])
def test_the_fast_searches_and_sorts_are_numpys(size):
    rng = np.random.default_rng(size)
    numbers, ranks = rng.integers(-40, 40, size), rng.integers(5, size=size)
    assert_array_equal(distinct(numbers), np.unique(numbers))
    assert_array_equal(stable_order(numbers), np.argsort(numbers, kind="stable"))
    assert_array_equal(places_in(np.sort(numbers), ranks), np.searchsorted(np.sort(numbers), ranks))
    assert_array_equal(first_of_each(numbers), np.unique(numbers, return_index=True)[1])
    order = np.argsort(ranks, kind="stable")
    expected = order[np.unique(numbers[order], return_index=True)[1]]
    assert_array_equal(first_of_each(numbers, ranks), expected)
    scores = rng.choice(np.float32([-np.inf, -2.5, -1e-30, -0.0, 0.0, 1e-30, 3, np.inf]), size)
    assert_array_equal(best_first(scores), np.argsort(-scores, kind="stable"))
