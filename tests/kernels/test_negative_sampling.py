"""The shared step, and the two trainers against their objectives' exact gradients."""

import os
import platform
import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from llvmlite.binding import get_host_cpu_features
from numpy.testing import assert_allclose
from scipy.special import expit

from graphchorus.kernels.alias import alias_table
from graphchorus.kernels.blocks import zero_table
from graphchorus.kernels.edge_sampling import train_on_arcs
from graphchorus.kernels.negative_sampling import (
    FINAL_RATE_SHARE,
    USES,
    ascend,
    draw_targets,
    noise_table,
    sigmoid,
    workspace,
)
from graphchorus.kernels.skipgram import train_on_walks, trainer, vocabulary
from graphchorus.kernels.streams import new_stream
from graphchorus.kernels.tiles import STRIP
from graphchorus.kernels.window_step import ascend_window
from tests.graphs import random_graph

N_NODES = 8
FREQUENCIES = np.arange(1, N_NODES + 1) ** 2

shapes = pytest.mark.parametrize(
    ("dimensions", "negatives"), [(1, 1), (7, 2), (64, 5), (65, 3), (128, 5), (200, 13)]
)


reuse = pytest.mark.parametrize("uses", [1, 4])


def window_step(inputs, outputs, sources, rates, targets, work):
    ascend_window(inputs, outputs, sources, rates, targets, targets, work)


def tables(dimensions, rng):
    """Input and output vectors whose inner products are about ±1."""
    for _ in range(2):
        table = zero_table(N_NODES, dimensions)
        table[:, :dimensions] = rng.normal(0, dimensions**-0.25, (N_NODES, dimensions))
        yield table


def gradients(u, v, pairs, noise):
    """Of Σ pairs[s, t] log σ(uₛ·vₜ) + noise[s, t] log σ(−uₛ·vₜ), by u and by v."""
    errors = pairs * expit(-u @ v.T) - noise * expit(u @ v.T)
    return errors @ v, errors.T @ u


def expected_noise(pairs, negatives):
    """How often each source meets each negative, leaving out draws of its true target."""
    chances = FREQUENCIES**0.75 / np.sum(FREQUENCIES**0.75)
    return negatives * (pairs.sum(axis=1, keepdims=True) - pairs) * chances


def assert_close(found, expected, share):
    assert np.linalg.norm(found - expected) < share * np.linalg.norm(expected)


def test_a_table_is_aligned_and_padded_to_whole_blocks():
    table = zero_table(3, 65)
    assert table.shape == (3, 128)
    assert table.ctypes.data % 64 == 0


def test_the_sigmoid_is_close_everywhere_and_survives_nan():
    x = np.float32([-np.inf, *np.linspace(-12, 12, 5001), np.inf])
    assert_allclose([sigmoid(value) for value in x], expit(x), atol=0.002)
    assert 0 <= sigmoid(np.float32("nan")) <= 1


@shapes
@pytest.mark.parametrize("step", [ascend, window_step], ids=["any", "window"])
@pytest.mark.parametrize("distinct", [False, True])
def test_a_step_is_the_gradient_of_the_objective(step, distinct, dimensions, negatives, rng):
    inputs, outputs = tables(dimensions, rng)
    u, v = inputs.copy(), outputs.copy()
    sources, rates = np.int32([4, 0, 6]), np.float32([0.1, 0.3, 0.2])
    targets = np.resize(rng.permutation(N_NODES)[: N_NODES if distinct else 3], 1 + negatives)
    targets = targets.astype(np.int32)
    pairs, noise = np.zeros((2, N_NODES, N_NODES))
    pairs[sources, targets[0]] = rates
    noise[sources] = np.outer(rates, np.bincount(targets[targets != targets[0]], minlength=N_NODES))

    step(inputs, outputs, sources, rates, targets, workspace(3, negatives, dimensions))

    by_u, by_v = gradients(u, v, pairs, noise)
    assert_close(inputs - u, by_u, 0.01)
    assert_close(outputs - v, by_v, 0.01)
    assert not inputs[:, dimensions:].any()


@pytest.mark.parametrize("dimensions", [32, 128, 150])
@pytest.mark.parametrize("scale", [1, 5])  # At 5, many inner products are beyond σ's table.
def test_tiles_change_no_byte_of_a_step(dimensions, scale, rng):
    start = scale * np.array(list(tables(dimensions, rng)))
    sources, targets = (rng.permutation(N_NODES)[:k].astype(np.int32) for k in (7, 6))
    rates, plain, tiled = rng.random(7, np.float32), start.copy(), start.copy()
    ascend(*plain, sources, rates, targets, workspace(7, 5, dimensions))
    window_step(*tiled, sources, rates, targets, workspace(7, 5, dimensions))
    assert plain.tobytes() == tiled.tobytes() != start.tobytes()


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names x86 CPUs")
@pytest.mark.parametrize("cpu", ["generic", "haswell"])
def test_the_steps_hold_on_cpus_without_avx512(cpu):
    if cpu == "haswell" and not get_host_cpu_features().get("avx2"):
        pytest.skip("this CPU lacks AVX2")
    subprocess.run(
        [sys.executable, "-c", f"from {__name__} import check_steps; check_steps()"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NUMBA_CPU_NAME": cpu, "NUMBA_CPU_FEATURES": ""},
        check=True,
    )


def check_steps():
    assert STRIP == 8
    for dimensions, distinct in product([32, 128], [False, True]):
        rng = np.random.default_rng(0)
        test_a_step_is_the_gradient_of_the_objective(window_step, distinct, dimensions, 5, rng)


@pytest.mark.parametrize(("n_nodes", "uses"), [(40_000, 1), (10**6, USES)])
def test_only_among_many_nodes_does_a_noise_node_serve_several_steps(n_nodes, uses, rng):
    noise, stream = noise_table(np.ones(n_nodes)), new_stream(rng)
    targets = np.zeros((10 * USES, 6), np.int32)
    for turn, row in enumerate(targets):
        draw_targets(row, turn, targets[turn - 1], turn, noise, stream)
    assert targets[:, 0].tolist() == list(range(len(targets)))
    for column in targets.T[1:]:
        assert set(np.diff(np.flatnonzero(np.diff(column)))) == {uses}


@pytest.mark.parametrize("rate", [0.001, 0.1, 0.5], ids=["whole", "in pieces", "one by one"])
def test_each_source_in_a_window_takes_one_step_however_the_window_is_cut(rate, rng):
    # The outputs stay tiny, so each pair moves its source by rate / 2 times the target's output.
    length, output = 300, 1e-4
    inputs, outputs = zero_table(length, 1), zero_table(length, 1)
    outputs[:, 0] = output
    walks, own = np.int32([range(length)]), trainer(length, length, 10**9, 0, 1, new_stream(rng))
    words = vocabulary(np.arange(length) == 7)
    train_on_walks(inputs, outputs, walks[:, ::-1].copy(), walks, np.full(1, rate), words, own)
    assert_allclose(inputs[::-1, 0] / (output * rate / 2), np.arange(length) != 7, rtol=0.01)


@shapes
@reuse
@pytest.mark.parametrize("window", [1, 4, 30])
def test_skip_gram_follows_the_expected_gradient_of_word2vec(
    dimensions, negatives, uses, window, rng
):
    inputs, outputs = tables(dimensions, rng)
    u, v = inputs.copy(), outputs.copy()
    walk = [0, 1, 0, 2, 3, 2, 2, 4, 5, 6, 7, 1, 0, 1, 5, 3, 3, 6, 0, 7, 4, 2, 1, 5]
    pairs = np.zeros((N_NODES, N_NODES))
    for i, j in np.ndindex(len(walk), len(walk)):
        if 0 < abs(i - j) <= window:
            pairs[walk[j], walk[i]] += 1 - (abs(i - j) - 1) / window
    walks = np.tile(np.int32([*walk, -1, -1]), (2000, 1))
    words = vocabulary(FREQUENCIES)
    words = words._replace(noise=words.noise._replace(uses=uses))
    own = trainer(N_NODES, walks.shape[1], window, negatives, dimensions, new_stream(rng))

    # Starting afresh often keeps the steps small, yet large enough for float32 to record them.
    moved = np.zeros((2, *u.shape))
    rates = np.full(10, 1e-4 / (window + negatives))
    for batch in np.split(walks, 200):
        inputs[:], outputs[:] = u, v
        train_on_walks(inputs, outputs, batch, batch, rates, words, own)
        moved += inputs - u, outputs - v

    expected = np.array(gradients(u, v, pairs, expected_noise(pairs, negatives)))
    assert_close(moved / rates[0] / len(walks), expected, 0.03 * uses**0.5)


@shapes
@reuse
@pytest.mark.parametrize("order", [1, 2])
def test_edge_sampling_follows_the_expected_gradient_of_line(
    dimensions, negatives, uses, order, rng
):
    inputs, outputs = tables(dimensions, rng)
    outputs = inputs if order == 1 else outputs
    u, v = inputs.copy(), outputs.copy()
    a = random_graph(N_NODES, 14, weighted=True).adjacency.tocoo()
    arcs, samples, rate = np.column_stack(a.coords), 100_000, 2e-5 / negatives
    noise, work = noise_table(FREQUENCIES)._replace(uses=uses), workspace(1, negatives, dimensions)
    by_weight, stream = alias_table(a.data), new_stream(rng)

    moved = np.zeros((2, *u.shape))
    for _ in range(samples // 1000):
        inputs[:], outputs[:] = u, v
        train_on_arcs(inputs, outputs, arcs, by_weight, noise, 1000, rate, work, stream, 0, 1000)
        moved += inputs - u, outputs - v

    pairs = a.toarray() / a.sum()
    by_u, by_v = gradients(u, v, pairs, expected_noise(pairs, negatives))
    expected = np.array([by_u + by_v] * 2 if order == 1 else [by_u, by_v])
    mean_rate = rate * (1 + FINAL_RATE_SHARE) / 2
    assert_close(moved / mean_rate / samples, expected, 0.04 * uses**0.5)
