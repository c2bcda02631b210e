"""Skip-gram in shards, against the plain kernel's objective."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.kernels.blocks import zero_table
from graphchorus.kernels.shards import Shards, copy_shared, deal, input_rows, merge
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
    train_on_walks(inputs, outputs, walks, walks, np.full(40, 0.1), part, own)
    assert_array_equal(outputs.any(axis=1), part.includes)
    assert not own.repeats.any()


def test_every_position_is_predicted_once(rng):
    # With tiny steps and no noise, each pair moves its output by rate / 2 times its input.
    n_nodes, rate = 400, 1e-6
    walks = rng.integers(n_nodes, size=(101, 10), dtype=np.int32)
    walks[::3, 6:] = -1
    rows = input_rows(n_nodes, 10, 2)
    inputs, outputs = zero_table(rows, 1), zero_table(n_nodes, 1)
    inputs[:, 0] = 1
    trainers = [trainer(rows, 10, 1, 0, 1, new_stream(rng)) for _ in range(2)]
    with ThreadPool(2) as pool:
        shards = Shards(inputs, outputs, trainers, pool)
        shards.train(walks, np.full(101, rate), deal(np.ones(n_nodes, int), 2, rng))
        pairs = np.column_stack([walks[:, :-1].ravel(), walks[:, 1:].ravel()])
        expected = np.bincount(pairs[pairs[:, 1] >= 0].ravel(), minlength=n_nodes)
        assert_allclose(outputs[:, 0] / (rate / 2), expected, rtol=0.01)

        shards.train(walks, np.full(101, 0.1), deal(np.ones(n_nodes, int), 2, rng))
    assert (inputs[:n_nodes, 0] != 1).mean() > 0.5


def test_the_nodes_that_both_shards_meet_are_copied_and_then_averaged(rng):
    start = rng.random((8, 64), np.float32)
    inputs, marks = start.copy(), np.zeros(5, np.int32)
    first, second = np.int32([[0, 1, 4, -1]]), np.int32([[4, 2, 1], [4, -1, -1]])
    rows, copied = copy_shared(inputs, first, second, marks)
    assert_array_equal(rows, [[5, 2, 6], [5, -1, -1]])
    assert_array_equal(inputs[[5, 6]], start[[4, 1]])
    assert not marks.any()

    inputs[5:] += 2
    merge(inputs, copied, 5)
    assert_allclose(inputs[:5] - start[:5], np.outer([0, 1, 0, 0, 1], np.ones(64)), atol=1e-6)
