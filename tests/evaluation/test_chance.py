from itertools import permutations

import numpy as np
import pytest

from graphchorus.evaluation.chance import by_chance, variance_by_chance
from graphchorus.evaluation.links import Scored, link_estimate


def over_every_order(metric, positives, negatives):
    orders = map(np.array, permutations(range(positives + negatives.max() + 1)))
    draws = [Scored(order[:positives], order[positives:][negatives]) for order in orders]
    return np.mean([link_estimate(metric, "test", {"test": each}).value for each in draws])


@pytest.mark.parametrize("metric", ["auc", "ap", "precision@2"])
@pytest.mark.parametrize("positives", [1, 2, 3])
def test_chance_is_the_mean_over_every_order(metric, positives):
    negatives = np.arange(3)
    expected = over_every_order(metric, positives, negatives)
    assert by_chance(metric, positives, negatives) == pytest.approx(expected)


@pytest.mark.parametrize("metric", ["mrr", "hits@1", "hits@3"])
def test_repeated_negatives_move_up_and_down_together(metric):
    negatives = np.array([np.resize([0, 1, 2], 8), np.resize([3], 8)])
    assert by_chance(metric, 2, negatives) == pytest.approx(over_every_order(metric, 2, negatives))


@pytest.mark.parametrize("metric", ["mrr", "hits@2", "precision@4"])
def test_the_variance_by_chance_is_that_of_random_scores(metric):
    rng, negatives = np.random.default_rng(0), np.arange(200).reshape(20, 10)
    negatives = negatives.ravel() if metric == "precision@4" else negatives
    draws = (Scored(rng.random(20), rng.random(negatives.shape)) for _ in range(4000))
    values = [link_estimate(metric, "test", {"test": each}).value for each in draws]
    assert variance_by_chance(metric, 20, negatives) == pytest.approx(np.var(values), rel=0.08)
