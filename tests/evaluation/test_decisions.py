import numpy as np
import pytest

from graphchorus.evaluation.decisions import best_classes, f1_threshold, out_of_fold_thresholds
from graphchorus.evaluation.labels import label_estimate


def draw(seed):
    rng = np.random.default_rng(seed)
    scores = rng.beta(1, 5, (40, 6))
    return scores, rng.random(scores.shape) < scores


@pytest.mark.parametrize("seed", range(5))
def test_no_threshold_has_a_better_micro_f1_than_the_chosen_one(seed):
    scores, truth = draw(seed)

    def f1(cut):
        return label_estimate("micro_f1", truth, scores, np.random.default_rng(0), True, cut).value

    assert f1(f1_threshold(scores, truth)) == pytest.approx(max(map(f1, [0, *scores.ravel()])))


def test_a_rows_own_labels_have_no_part_in_its_threshold():
    scores, truth = draw(0)
    flipped = truth ^ (np.arange(len(truth)) % 5 == 0)[:, None]
    before, after = (out_of_fold_thresholds(scores, each) for each in (truth, flipped))
    assert before[0] == after[0]
    assert (before != after).any()


def test_the_best_classes_are_those_of_a_full_sort_with_ties_broken_by_chance():
    scores, counts = draw(0)[0].round(1), np.arange(40) % 8
    ties = np.random.default_rng(1).random(scores.shape)
    expected = np.lexsort([ties, -scores]).argsort(axis=1) < counts[:, None]
    assert (best_classes(scores, counts, np.random.default_rng(1)) == expected).all()
