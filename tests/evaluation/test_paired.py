"""The comparison on simulated studies, in which the truth is known."""

import numpy as np
import pytest
from scipy.special import ndtr

from graphchorus.evaluation.estimates import mean
from graphchorus.evaluation.links import top_precision
from graphchorus.evaluation.noise import Noise, sampling_noise
from graphchorus.evaluation.paired import LEVEL, contrasts, holm, overlap_of
from tests.evaluation.simulated import (
    ALLOWED,
    REGIMES,
    STUDIES,
    false_claims,
    label_study,
    link_study,
)


def power(study, lead, **regime):
    """The share of studies in which the better method beats all the others."""
    rng = np.random.default_rng(1)
    return np.mean([(study(rng, lead, **regime).p_holm[0, 1:] < LEVEL).all() for _ in range(60)])


@pytest.mark.parametrize("regime", REGIMES)
def test_equal_methods_are_told_apart_no_more_often_than_stated(regime):
    assert false_claims(label_study, **REGIMES[regime]) <= ALLOWED


def test_links_that_share_nodes_keep_the_stated_rate_and_would_not_if_taken_as_independent():
    assert (
        false_claims(link_study) <= ALLOWED < 0.2 < false_claims(link_study, knows_the_ends=False)
    )


@pytest.mark.parametrize(
    ("regime", "lead"),
    [
        ("one seed", 0.8),
        ("two overlapping splits", 0.7),
        ("three overlapping splits", 0.5),
        ("ten overlapping splits", 0.5),
        ("a fixed test set", 0.8),
    ],
)
def test_a_better_classifier_is_found(regime, lead):
    assert power(label_study, lead, **REGIMES[regime]) >= 0.8


def test_a_better_link_scorer_is_found():
    assert power(link_study, 1.5) >= 0.8


@pytest.mark.parametrize("regime", ["one seed", "three overlapping splits", "a fixed test set"])
def test_an_interval_holds_the_true_score_as_often_as_stated(regime):
    rng, settings = np.random.default_rng(2), REGIMES[regime]
    truth = ndtr(0.8 / np.linalg.norm([0.7, 0.6, 0.3, settings.get("wobble", 0)]))
    found = [label_study(rng, 0, **settings) for _ in range(STUDIES // 2)]
    missed = [np.abs(each.mean.diagonal() - truth) > each.margin.diagonal() for each in found]
    assert 0.01 <= np.mean(missed) <= ALLOWED


def test_the_variance_is_nadeau_and_bengios_where_the_seeds_vary_as_the_items_say():
    # Each of five test sets shares one of its ten items with all the others.
    noises = [
        Noise(np.full((1, 1), 0.9), 1e9, np.append(10 * k + np.arange(9), 99)) for k in range(5)
    ]
    scores = np.array([[-0.9], [-0.9], [0], [0.9], [0.9]])
    corrected = (1 / 5 + 1 / 9) * scores.var(ddof=1)
    assert contrasts(scores, noises).margin.item() == pytest.approx(1.96 * corrected**0.5, rel=1e-4)


def test_a_wide_gap_counts_even_if_two_seeds_disagree_on_its_width():
    noise = Noise(np.full((10, 10), 0.02**2), 600, np.arange(600))
    scores = np.full((2, 10), 0.84)
    scores[:, -1] = 0.16, 0.26
    assert contrasts(scores, [noise] * 2).p_holm[0, -1] < LEVEL


def test_three_perfect_answers_prove_nothing():
    estimates = [mean(np.ones(3)), mean(np.zeros(3))]
    noise = sampling_noise([each.influence for each in estimates], np.arange(3))
    assert contrasts(np.array([[1.0, 0.0]]), [noise]).p_holm[0, 1] > LEVEL


def test_three_hits_at_the_top_of_a_long_list_prove_nothing():
    hidden, order = np.arange(1000) < 3, np.arange(1000.0)
    values, influences = zip(*(top_precision(3, hidden, s) for s in (-order, order)), strict=True)
    noise = sampling_noise(influences, np.arange(3), top=3)
    assert values == (1, 0)
    assert contrasts(np.array([values]), [noise]).p_holm[0, 1] > LEVEL


def test_holms_correction_steps_down_and_never_reorders():
    assert holm(np.array([0.04, 0.01, 0.03, 0.5])) == pytest.approx([0.09, 0.04, 0.09, 0.5])


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
def test_sketches_of_large_test_sets_overlap_as_the_sets_do(share):
    rng = np.random.default_rng(0)
    sets = [rng.permutation(100_000)[: round(100_000 * share)] for _ in range(3)]
    sketches = [sampling_noise([np.ones(1)], items).sketch for items in sets]
    assert overlap_of(sketches) == pytest.approx(share, abs=0.03)
