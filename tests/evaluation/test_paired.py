"""The comparison on simulated studies, in which the truth is known."""

import numpy as np
import pytest
from scipy.special import ndtr
from scipy.stats import ttest_rel

from graphchorus.evaluation.estimates import mean
from graphchorus.evaluation.links import top_precision
from graphchorus.evaluation.noise import Noise, sampling_noise
from graphchorus.evaluation.paired import LEVEL, contrasts, holm, overlap_of
from tests.evaluation.simulated import (
    REGIMES,
    STUDIES,
    allowed,
    chance_study,
    false_claims,
    label_study,
    link_study,
    normal_study,
    power,
    ranking_study,
)

OVERLAPPING, FIXED = {"wobble": 0.05}, {"pool": 200, "wobble": 0.05}


@pytest.mark.parametrize(
    ("regime", "seeds"),
    [
        ("no random fit", 1),
        ("random splits", 3),
        ("random splits that overlap by 40%", 10),
        ("a fixed test set, noisy fits", 1),
        ("a fixed test set, noisy fits", 5),
        ("one noisy fit", 2),
        ("one noisy fit, the rest not random", 2),
        ("two methods, noisy fits", 2),
        ("15 methods, three noisy fits", 3),
    ],
)
def test_equal_methods_are_told_apart_no_more_often_than_stated(regime, seeds):
    assert false_claims(label_study, seeds=seeds, **REGIMES[regime][1]) <= allowed()


def test_ten_items_keep_the_stated_rate():
    assert false_claims(label_study, seeds=1, tested=10, is_random=False) <= allowed()


@pytest.mark.parametrize(("methods", "noisy"), [(2, 2), (4, 1), (8, 2)])
def test_unstable_fits_whose_three_seeds_agree_by_luck_keep_the_stated_rate(methods, noisy):
    regime = {"seeds": 3, "methods": methods, "noisy": noisy, "ratio": 30}
    assert false_claims(normal_study, 1000, **regime) <= allowed(1000)


def test_links_that_share_nodes_keep_the_stated_rate_and_would_not_if_taken_as_independent():
    independent = false_claims(link_study, knows_the_ends=False)
    assert false_claims(link_study) <= allowed() < 0.2 < independent


@pytest.mark.parametrize(
    ("lead", "regime"),
    [
        (0.8, {"seeds": 1, "is_random": False}),
        (0.7, {"seeds": 2, "is_random": False}),
        (0.5, OVERLAPPING | {"seeds": 3}),
        (0.5, {"seeds": 10, "pool": 500}),
        (0.8, FIXED | {"seeds": 10}),
    ],
)
def test_a_better_classifier_is_found(lead, regime):
    assert power(label_study, lead, **regime) >= 0.8


def test_a_better_link_scorer_is_found():
    assert power(link_study, 1.5) >= 0.8


@pytest.mark.parametrize(
    "settings", [{"seeds": 1}, OVERLAPPING | {"seeds": 3}, FIXED | {"seeds": 10}]
)
def test_an_interval_holds_the_true_score_as_often_as_stated(settings):
    rng = np.random.default_rng(2)
    truth = ndtr(0.8 / np.linalg.norm([0.7, 0.6, 0.3, settings.get("wobble", 0)]))
    found = [label_study(rng, 0, **settings) for _ in range(STUDIES // 2)]
    missed = [np.abs(each.mean.diagonal() - truth) > each.margin.diagonal() for each in found]
    assert 0.01 <= np.mean(missed) <= allowed()


def test_the_variance_is_nadeau_and_bengios_where_the_seeds_vary_as_the_items_say():
    # Each of five test sets shares one of its ten items with all the others.
    noises = [
        Noise(np.full((1, 1), 0.9), 1e9, np.append(10 * k + np.arange(9), 99)) for k in range(5)
    ]
    scores = np.array([[-0.9], [-0.9], [0], [0.9], [0.9]])
    corrected = (1 / 5 + 1 / 9) * scores.var(ddof=1)
    margin = contrasts(scores, noises, [False]).margin.item()
    assert margin == pytest.approx(1.96 * corrected**0.5, rel=1e-4)


def test_one_seed_separates_only_fits_that_are_not_random():
    noise = Noise(np.full((3, 3), 0.02**2), 1e9, np.arange(600))
    found = contrasts(np.array([[0.99, 0.55, 0.5]]), [noise], [True, False, False])
    assert np.isnan([found.p[0, 1:], found.p_holm[1:, 0]]).all()
    # The one pair that can be tested pays for no other.
    assert found.p_holm[1, 2] == pytest.approx(2 * ndtr(-2.5))


def test_one_seed_tests_a_random_fit_against_exact_chance_which_has_no_margin():
    noise = Noise(np.full((3, 3), 0.02**2), 1e9, np.arange(600))
    scores, is_chance = np.array([[0.56, 0.55, 0.5]]), [False, False, True]
    found = contrasts(scores, [noise], [True, False, False], is_chance)
    assert np.isnan(found.p_holm[0, 1])
    assert found.p_holm[:2, 2] == pytest.approx(2 * 2 * ndtr([-3, -2.5]))
    assert found.margin.diagonal() == pytest.approx([1.96 * 0.02, 1.96 * 0.02, 0], rel=1e-4)


@pytest.mark.parametrize("fits", [1, 8])
@pytest.mark.parametrize("metric", ["auc", "ap"])
def test_single_fits_without_signal_differ_from_chance_no_more_often_than_stated(metric, fits):
    assert false_claims(chance_study, 1000, metric=metric, fits=fits) <= allowed(1000)


def test_few_lucky_hits_keep_the_stated_rate_and_would_not_by_their_own_variance():
    regime = {"metric": "hits@1", "fits": 8}
    by_their_own = false_claims(ranking_study, floored=False, **regime)
    assert false_claims(ranking_study, **regime) <= allowed() < by_their_own


def test_a_single_fit_with_signal_beats_chance():
    assert power(chance_study, 1) >= 0.8


@pytest.mark.parametrize("seeds", [2, 3, 10, 50])
def test_two_fits_far_noisier_than_their_test_items_get_students_test(seeds):
    scores = np.random.default_rng(0).normal([0.8, 0.7], 0.05, (seeds, 2))
    found = contrasts(scores, [Noise(np.full((2, 2), 1e-10), 1e9, np.arange(600))] * seeds)
    student = ttest_rel(*scores.T)
    low, high = student.confidence_interval()
    assert found.p_holm[0, 1] == pytest.approx(student.pvalue, rel=0.05, abs=1e-6)
    assert found.margin[0, 1] == pytest.approx((high - low) / 2, rel=0.02)


@pytest.mark.parametrize("is_random", [False, True])
def test_exact_scores_have_no_margin_and_tie_only_with_their_equals(is_random):
    variances = np.zeros((3, 3))
    variances[0] = variances[:, 0] = 0.01**2
    scores = np.array([[0.9, 0.5, 0.5], [0.91, 0.5, 0.5], [0.89, 0.5, 0.5]])
    noises = [Noise(variances, 600, np.arange(600))] * 3
    found = contrasts(scores, noises, [True, is_random, is_random])
    assert found.margin[1:, 1:] == pytest.approx(0, abs=1e-6)
    assert found.p_holm[0, 1] < LEVEL
    assert found.p_holm[1, 2] == pytest.approx(1)


def test_three_perfect_answers_prove_nothing():
    estimates = [mean(np.ones(3)), mean(np.zeros(3))]
    noise = sampling_noise([each.influence for each in estimates], np.arange(3))
    assert contrasts(np.array([[1.0, 0.0]]), [noise], [False] * 2).p_holm[0, 1] > LEVEL


def test_three_hits_at_the_top_of_a_long_list_prove_nothing():
    hidden, order = np.arange(1000) < 3, np.arange(1000.0)
    values, influences = zip(*(top_precision(3, hidden, s) for s in (-order, order)), strict=True)
    noise = sampling_noise(influences, np.arange(3), top=3)
    assert values == (1, 0)
    assert contrasts(np.array([values]), [noise], [False] * 2).p_holm[0, 1] > LEVEL


def test_holms_correction_steps_down_and_never_reorders():
    # Five methods have 10 pairs, four have 6, and one method is in 4.
    p = np.array([0.2, 0.001, 0.0011, 0.01, 0.02, 0.03, 0.04, 0.045, 0.06, 0.07])
    corrected = [0.8, 0.01, 0.01, 0.06, 0.12, 0.18, 0.2, 0.2, 0.24, 0.28]
    assert holm(p, 5) == pytest.approx(corrected)


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
def test_sketches_of_large_test_sets_overlap_as_the_sets_do(share):
    rng = np.random.default_rng(0)
    sets = [rng.permutation(100_000)[: round(100_000 * share)] for _ in range(3)]
    sketches = [sampling_noise([np.ones(1)], items).sketch for items in sets]
    assert overlap_of(sketches) == pytest.approx(share, abs=0.03)
