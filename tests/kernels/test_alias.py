import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import chisquare

from graphchorus.kernels.alias import alias_table, draw
from graphchorus.kernels.streams import new_stream


def probabilities(table):
    """Each slot's chance, times the length of its row."""
    return table.keep + np.bincount(table.alias, 1 - table.keep, len(table.keep))


@pytest.mark.parametrize(
    "weights", [[3.0], [0.1] * 7, [0, 5, 0, 1], [1e-9, 1, 1e9], np.arange(1, 500) ** -2.0]
)
def test_a_table_holds_the_distribution_of_its_weights(weights):
    weights = np.array(weights)
    assert_allclose(probabilities(alias_table(weights)), weights / weights.mean(), rtol=1e-5)


def test_each_row_is_a_distribution_of_its_own():
    table = alias_table(np.array([1, 3, 50, 10, 10, 40]), indptr=np.array([0, 2, 2, 3, 6]))
    assert_allclose(probabilities(table), [0.5, 1.5, 1, 0.5, 0.5, 2])


def test_draws_follow_the_weights():
    weights = np.array([1.0, 7, 2, 10])
    table, stream = alias_table(weights), new_stream(np.random.default_rng(0))
    counts = np.bincount([draw(table, stream) for _ in range(20_000)])
    assert chisquare(counts, 1000 * weights).pvalue > 0.001
