import numpy as np
import pytest

from graphchorus.evaluation.labels import label_estimate
from graphchorus.evaluation.links import Scored, link_estimate


def scored(positives, negatives):
    return Scored(np.array(positives, float), np.array(negatives, float))


@pytest.mark.parametrize(
    ("metric", "expected"),
    [("mrr", (1 + 1 / 3 + 1 / 2.5) / 3), ("hits@1", 1 / 3), ("hits@2", 1 / 3), ("hits@3", 1)],
)
def test_tied_scores_share_the_mean_rank(metric, expected):
    ranked = scored([5, 2, 0], [[1, 2, 3], [2, 2, 9], [0, 0, 0]])
    assert link_estimate(metric, "test", {"test": ranked}).value == pytest.approx(expected)


@pytest.mark.parametrize(("metric", "expected"), [("auc", 3.5 / 4), ("ap", (1 + 2 / 3) / 2)])
def test_areas_count_a_tie_as_half_right(metric, expected):
    assert link_estimate(metric, "test", {"test": scored([3, 1], [1, 0])}).value == pytest.approx(
        expected
    )


def test_the_accuracy_threshold_comes_from_validation_alone():
    parts = {"valid": scored([4, 6], [0, 2]), "test": scored([2.9, 3.1], [1, 2])}
    assert link_estimate("accuracy", "test", parts).value == 0.75


def test_validation_accuracy_on_noise_is_not_flattered_by_its_own_threshold():
    draws = np.random.default_rng(0).random((100, 2, 10))
    values = [link_estimate("accuracy", "valid", {"valid": scored(*draw)}).value for draw in draws]
    assert np.mean(values) == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize(
    ("metric", "expected"),
    [("accuracy", 0.5), ("micro_f1", 0.5), ("macro_f1", (1 / 2 + 2 / 3 + 0) / 3)],
)
def test_a_class_unknown_to_the_method_counts_against_it_and_an_absent_one_does_not(
    metric, expected
):
    truth = np.eye(4, dtype=bool)[[0, 0, 1, 3]]
    scores = np.eye(3)[[0, 1, 1, 0]]
    assert label_estimate(metric, truth, scores, np.random.default_rng(0)).value == pytest.approx(
        expected
    )


def test_tied_classes_do_not_go_to_the_first():
    truth = np.tile([True, False], (2000, 1))
    accuracy = label_estimate(
        "accuracy", truth, np.full((2000, 2), 0.5), np.random.default_rng(0)
    ).value
    assert accuracy == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize(
    ("metric", "expected"), [("micro_f1", 6 / 8), ("micro_f1_given_counts", 1)]
)
def test_only_a_metric_that_says_so_is_told_how_many_labels_a_node_has(metric, expected):
    truth = np.array([[1, 1, 0], [0, 0, 1], [1, 0, 0]], bool)
    scores = np.array([[0.9, 0.4, 0.1], [0.1, 0.2, 0.3], [0.9, 0.6, 0.1]])
    rng = np.random.default_rng(0)
    assert label_estimate(metric, truth, scores, rng, multi_label=True).value == pytest.approx(
        expected
    )
