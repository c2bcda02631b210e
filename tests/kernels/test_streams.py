import numpy as np
from scipy.stats import kstest

from graphchorus.kernels.streams import new_stream, uniform


def test_a_stream_is_uniform():
    stream = new_stream(np.random.default_rng(0))
    assert kstest([uniform(stream) for _ in range(20_000)], "uniform").pvalue > 0.001


def test_a_stream_starts_with_the_published_value_of_splitmix64():
    assert uniform(np.zeros(1, np.uint64)) == (0xE220A8397B1DCDAF >> 11) / 2**53
