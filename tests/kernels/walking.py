"""Drawing many walks, and holding their steps to an exact distribution."""

import numpy as np
from scipy.stats import binom

from graphchorus.kernels.streams import draw_seeds


def walk_from_all(walk, n_nodes, repeats, length):
    starts = np.tile(np.arange(n_nodes, dtype=np.int32), repeats)
    return walk(starts, draw_seeds(np.random.default_rng(0), len(starts)), length)


def assert_steps_follow(walks, weights):
    """`weights[*history, x]` is in proportion to the chance of x after that history."""
    counts = np.zeros(weights.shape)
    steps = np.lib.stride_tricks.sliding_window_view(walks, weights.ndim, axis=1)
    np.add.at(counts, tuple(steps.reshape(-1, weights.ndim).T), 1)
    chances = weights / weights.sum(axis=-1, keepdims=True)
    low, high = binom.interval(1 - 1e-6, counts.sum(axis=-1, keepdims=True), chances)
    assert np.all((low <= counts) & (counts <= high))
