import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.evaluation.lists import backtest_precision, hit_chances, precision_at


@pytest.mark.parametrize(("k", "expected"), [(1, 1), (2, (1 + 1 / 3) / 2), (4, 0.5), (100, 0.4)])
def test_precision_shares_hits_among_tied_pairs(k, expected):
    hidden, scores = np.array([1, 0, 0, 1, 0], bool), np.array([5.0, 5, 5, 9, 1])
    assert precision_at(k, hidden, scores) == pytest.approx(expected)


def test_a_backtest_is_smoothed_to_fall_and_counts_ranks_beyond_its_list_as_misses():
    found = backtest_precision([np.array([1.0, 0, 1, 1]), np.array([1.0, 0])], length=5)
    assert_allclose(found, np.cumsum([1, 1 / 3, 1 / 3, 1 / 3, 0]) / np.arange(1, 6))


def test_hit_chances_follow_the_true_rate_at_each_rank_and_add_up_to_the_hits():
    rates = 0.8 / (1 + np.arange(5000) / 50)
    backtests = [(np.random.default_rng(k).random(5000) < rates) * 1.0 for k in range(3)]
    chances = hit_chances(backtests, 6000)
    assert (np.diff(chances) <= 0).all()
    assert np.abs(chances[:5000] - rates)[:300].mean() < 0.05
    assert chances[:300].sum() == pytest.approx(np.sum(backtests, axis=0)[:300].sum() / 3, rel=0.03)


@pytest.mark.parametrize(("hits", "backtests"), [(10, 1), (10, 3), (1000, 1)])
def test_only_a_long_run_of_hits_promises_near_certainty(hits, backtests):
    chances = hit_chances([np.ones(hits)] * backtests, hits)
    assert_allclose(chances, 1 - 0.5 / (hits * backtests))
