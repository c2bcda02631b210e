import os
import subprocess
import sys

import lightgbm
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from graphchorus.methods.boosting import FIXED, fit_trees, raw_scores, tree_arrays

BINARY = {"objective": "binary", "learning_rate": 0.3, "feature_fraction_bynode": 0.5}


def fit(rounds, train, valid=None, seed=0):
    return fit_trees(BINARY, rounds, np.random.default_rng(seed), train, valid)


def noisy(rows, seed):
    rng = np.random.default_rng(seed)
    x = np.column_stack([rng.normal(size=(rows, 3)), rng.integers(-1, 3, rows)]).astype(np.float32)
    return x, x[:, 0] + x[:, 3] + rng.normal(size=rows) > 0


def test_the_arrays_score_as_lightgbm_does():
    booster = lightgbm.train(BINARY | FIXED, lightgbm.Dataset(*noisy(900, 0)), 20)
    x, _ = noisy(300, 1)
    expected = booster.predict(x, raw_score=True, num_threads=1)
    assert_allclose(raw_scores(tree_arrays(booster.dump_model()), x), expected, atol=1e-12)


def test_trees_give_the_log_odds_and_print_nothing(capfd):
    x, y = np.arange(2.0).repeat(100)[:, None], np.r_[np.arange(100) < 10, np.arange(100) < 75]
    assert_allclose(raw_scores(fit(60, (x, y)), x[[0, -1]]), np.log([10 / 90, 3]), atol=1e-4)
    assert capfd.readouterr() == ("", "")


def test_features_that_never_vary_leave_the_base_rate():
    x, y = np.ones((8, 3)), np.arange(8) < 2
    assert_allclose(raw_scores(fit(5, (x, y), (x, y)), x), np.log(2 / 6))


def test_only_the_trees_up_to_the_lowest_validation_loss_are_kept():
    train, (x, y) = noisy(300, 0), noisy(300, 1)
    scores = [raw_scores(fit(rounds, train), x) for rounds in range(1, 25)]
    best = np.argmin([np.logaddexp(0, np.where(y, -s, s)).mean() for s in scores])
    stopped = fit(100, train, (x, y))
    assert 1 < len(stopped["roots"]) == best + 1
    assert_allclose(raw_scores(stopped, x), scores[best])


def test_the_seed_settles_the_trees():
    x, _ = noisy(50, 1)
    first, again, other = (raw_scores(fit(5, noisy(300, 0), seed=k), x) for k in (0, 0, 1))
    assert_array_equal(first, again)
    assert (first != other).any()


@pytest.mark.skipif(sys.platform != "linux", reason="Jobs are forked only on Linux.")
def test_no_thread_starts_whatever_openmp_is_allowed():
    script = """
import os, lightgbm, numpy as np
from graphchorus.methods.boosting import fit_trees
threads = os.listdir("/proc/self/task")
x = np.random.default_rng(0).normal(size=(3000, 4))
examples = x, x[:, 0] > 0
fit_trees({"objective": "binary"}, 5, np.random.default_rng(0), examples, examples)
assert os.listdir("/proc/self/task") == threads
"""
    environment = os.environ | {"OMP_NUM_THREADS": "4"}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
