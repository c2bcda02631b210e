import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.evaluation.lists import backtest_precision, precision_at


@pytest.mark.parametrize(("k", "expected"), [(1, 1), (2, (1 + 1 / 3) / 2), (4, 0.5), (100, 0.4)])
def test_precision_shares_hits_among_tied_pairs(k, expected):
    hidden, scores = np.array([1, 0, 0, 1, 0], bool), np.array([5.0, 5, 5, 9, 1])
    assert precision_at(k, hidden, scores) == pytest.approx(expected)


def test_a_backtest_is_smoothed_to_fall_and_counts_ranks_beyond_its_list_as_misses():
    found = backtest_precision([np.array([1.0, 0, 1, 1]), np.array([1.0, 0])], length=5)
    assert_allclose(found, np.cumsum([1, 1 / 3, 1 / 3, 1 / 3, 0]) / np.arange(1, 6))
