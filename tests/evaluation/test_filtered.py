import numpy as np
import pytest

from graphchorus.evaluation.filtered import filtered_ranks, merits, merits_by_chance


def test_other_answers_do_not_compete_and_ties_share_their_ranks():
    table = np.array([[9, 5, 5, 5, 7, 1], [0, 0, 0, 0, 0, 0]], float)
    asked, true = (np.array([0, 0, 1]), np.array([1, 4, 2])), (np.array([0, 1]), np.array([0, 5]))
    assert filtered_ranks(table, asked, true).tolist() == [2, 1, 3]


@pytest.mark.parametrize("metric", ["filtered_mrr", "filtered_hits@3"])
def test_chance_is_the_mean_over_all_ranks(metric):
    expected = [merits(metric, np.arange(1.0, rivals + 2)).mean() for rivals in (0, 1, 50)]
    assert merits_by_chance(metric, np.array([0, 1, 50])) == pytest.approx(expected)
