"""Skip-gram in shards, against the plain kernel's objective."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.kernels.blocks import zero_table
from graphchorus.kernels.shards import Shards, deal, merge
from graphchorus.kernels.skipgram import train_on_walks, trainer
from graphchorus.kernels.streams import new_stream
from graphchorus.kernels.thread_pool import ThreadPool


def test_a_deal_parts_the_visited_nodes_evenly_and_differently_each_time(rng):
    visits = np.tile([0, 1, 30], 20)
    first, second = ([part.includes for part in deal(visits, 2, rng)] for _ in range(2))
    assert_array_equal(np.sum(first, axis=0), visits > 0)
    assert_array_equal(np.sum(first, axis=1), [20, 20])
    assert (first[0] != second[0]).any()


def test_a_shard_moves_the_outputs_of_its_part_and_no_others(rng):
    walks = rng.integers(50, size=(40, 20), dtype=np.int32)
    part, _ = deal(np.bincount(walks.ravel(), minlength=60), 2, rng)
    inputs, outputs = zero_table(60, 8) + 1, zero_table(60, 8)
    own = trainer(60, 20, 3, 5, 8, new_stream(rng))
    train_on_walks(inputs, outputs, walks, np.full(40, 0.1), part, own)
    assert_array_equal(outputs.any(axis=1), part.includes)
    assert not own.repeats.any()


def test_every_position_is_predicted_once_and_the_copies_end_equal(rng):
    # With tiny steps and no noise, each pair moves its output by rate / 2 times its input.
    n_nodes, rate = 400, 1e-6
    walks = rng.integers(n_nodes, size=(101, 10), dtype=np.int32)
    walks[::3, 6:] = -1
    inputs, outputs = zero_table(n_nodes, 1), zero_table(n_nodes, 1)
    inputs[:, 0] = 1
    trainers = [trainer(n_nodes, 10, 1, 0, 1, new_stream(rng)) for _ in range(2)]
    with ThreadPool(2) as pool:
        shards = Shards(inputs, outputs, trainers, pool)
        shards.train(walks, np.full(101, rate), deal(np.ones(n_nodes, int), 2, rng))
        pairs = np.column_stack([walks[:, :-1].ravel(), walks[:, 1:].ravel()])
        expected = np.bincount(pairs[pairs[:, 1] >= 0].ravel(), minlength=n_nodes)
        assert_allclose(outputs[:, 0] / (rate / 2), expected, rtol=0.01)

        shards.train(walks, np.full(101, 0.1), deal(np.ones(n_nodes, int), 2, rng))
    assert (inputs[:, 0] != 1).mean() > 0.5
    assert_array_equal(*shards.copies)


def test_a_merge_is_the_mean_of_the_copies_that_met_a_node(rng):
    a, b = rng.random((2, 4, 64), np.float32)
    copies, met = (a.copy(), b.copy()), np.array([[1, 0, 1, 0], [0, 1, 1, 0]], bool)
    merge(copies, met, np.arange(3))
    assert_allclose(copies[0], [a[0], b[1], (a[2] + b[2]) / 2, a[3]])
    assert_allclose(copies[1], [a[0], b[1], (a[2] + b[2]) / 2, b[3]])
