"""The label chorus, on made-up members whose worth is known."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.special import expit, softmax
from sklearn.linear_model import Ridge

from graphchorus.evaluation.decisions import f1_threshold
from graphchorus.evaluation.labels import label_estimate
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Context
from graphchorus.methods.ensembles import label_chorus
from graphchorus.methods.ensembles.label_chorus import LabelChorus
from tests.graphs import community_graph, random_graph

COMMUNITIES, CLASSES = community_graph(1200, inside=0.02, across=0.001)
RANDOM = random_graph(1200, 4000)
MEMBERSHIP = np.eye(4, dtype=bool)[CLASSES]
TRAIN, VALID, UNSEEN = np.split(np.random.default_rng(0).permutation(1200), [40, 400])

pytestmark = pytest.mark.filterwarnings("error")


def member(skill, seed, confidence=1):
    noise = np.random.default_rng([1, seed]).normal(size=MEMBERSHIP.shape)
    return softmax(confidence * (skill * MEMBERSHIP + noise), axis=1).astype(np.float32)


def with_words(graph, classes):
    chances = np.where(np.arange(200) % 4 == classes[:, None], 0.1, 0.02)
    words = np.random.default_rng(3).random(chances.shape) < chances
    return replace(graph, features=sparse.csr_array(words, dtype="f4"))


def chorus(members, graph=RANDOM, membership=MEMBERSHIP, valid=VALID):
    inputs = {f"member_{k}": {"scores": scores} for k, scores in enumerate(members)}
    context = Context(np.random.default_rng(0), inputs, KnownLabels.of(membership, TRAIN, valid))
    return LabelChorus().fit(graph, context)["scores"], context.notes


def accuracy(scores):
    return np.mean(scores[UNSEEN].argmax(axis=1) == CLASSES[UNSEEN])


def test_independent_members_are_pooled_however_confident_and_useless_ones_are_not():
    good = [member(1.2, 0), member(1.2, 1, confidence=3), member(1.2, 2, confidence=0.3)]
    useless = [np.full((1200, 4), 0.25), member(-1, 3), *(member(0, k) for k in range(4, 12))]
    scores, notes = chorus(good + useless)
    assert accuracy(scores) > max(map(accuracy, good)) + 0.15
    assert sum(notes["weights"]) == pytest.approx(1)
    assert min(notes["weights"][:3]) > 0.2
    assert sum(notes["weights"][3:]) < 0.15


def test_on_thin_evidence_a_clearly_best_member_has_all_the_weight():
    members = [member(0, 1), member(3, 0), member(0.3, 2)]
    scores, notes = chorus(members, valid=VALID[:20])
    assert_allclose(notes["weights"], [0, 1, 0], atol=0.01)
    assert accuracy(scores) > accuracy(members[1]) - 0.01


def test_on_thin_evidence_members_that_keep_up_are_still_pooled():
    members = [member(1.2, k) for k in range(3)]
    for valid in VALID[:120].reshape(8, 15):
        assert max(chorus(members, valid=valid)[1]["weights"]) < 0.95


def test_self_training_is_a_ridge_regression_of_all_nodes_on_their_words():
    neighbours = label_chorus.Neighbours(with_words(RANDOM, CLASSES), multi_label=False)
    x, targets = neighbours.words.toarray(), member(1.2, 0).astype(float)
    expected = Ridge(label_chorus.PENALTY).fit(x, targets).predict(x) - targets.mean(axis=0)
    assert_allclose(neighbours.self_trained(targets)[0], 3 * expected, atol=1e-3)


@pytest.mark.parametrize("count", [3, 8])
def test_a_few_validation_labels_tell_a_good_member_from_confident_guessers(count):
    members = [member(4, 0), *(member(0, k, confidence=3) for k in range(1, 5))]
    assert accuracy(chorus(members, valid=VALID[:count])[0]) > 0.95
    assert accuracy(np.mean(members, axis=0)) < 0.8


@pytest.mark.parametrize("count", [0, 2])
def test_with_next_to_no_validation_labels_the_members_count_alike(count):
    members = [member(1, 0), member(2, 1)]
    scores, notes = chorus(members, valid=VALID[:count])
    assert_allclose(scores, np.mean(members, axis=0))
    assert notes["weights"] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("graph", "heard"),
    [(COMMUNITIES, "graph"), (with_words(RANDOM, CLASSES), "features")],
    ids=["graph", "features"],
)
def test_neighbours_that_agree_are_heard(graph, heard):
    scores, notes = chorus([member(1.2, 0)], graph)
    assert accuracy(scores) > accuracy(member(1.2, 0)) + 0.02
    assert max(notes["smoothing"], key=notes["smoothing"].get) == heard


def test_neighbours_that_know_nothing_are_not_heard():
    graph = with_words(RANDOM, np.random.default_rng(0).permutation(CLASSES))
    assert chorus([member(1.2, 0)], graph)[1]["smoothing"] == {}


@pytest.mark.parametrize("several", [False, True], ids=["one label", "several"])
@pytest.mark.parametrize("most_cells", [10**5, 400], ids=["all", "sampled"])
def test_a_validation_nodes_label_has_no_part_in_its_own_row(several, most_cells, monkeypatch):
    monkeypatch.setattr(label_chorus, "MOST_CELLS", most_cells)
    membership = MEMBERSHIP | (several & np.roll(MEMBERSHIP, 1, axis=1))
    node = VALID[np.random.default_rng(0).permutation(len(VALID))[0]]
    changed = membership.copy()
    changed[node] = np.roll(changed[node], 2)
    members, graph = [member(1, 0), member(1, 1)], with_words(COMMUNITIES, CLASSES)
    before, after = (chorus(members, graph, each)[0] for each in (membership, changed))
    assert_array_equal(before[node], after[node])
    assert (before[UNSEEN] != after[UNSEEN]).any()


def test_with_several_labels_the_threshold_is_as_good_as_the_best():
    rng = np.random.default_rng(2)
    chances = expit(rng.normal(-2.5, 1, (1200, 30)))
    membership = rng.random(chances.shape) < chances
    scores, _ = chorus([chances], membership=membership)
    threshold = f1_threshold(scores[VALID], membership[VALID])

    def micro_f1(scores, cut):
        return label_estimate("micro_f1", membership[UNSEEN], scores[UNSEEN], rng, True, cut).value

    best = max(micro_f1(chances, cut) for cut in np.linspace(0.05, 0.4, 8))
    assert micro_f1(scores, threshold) > best - 0.01 > micro_f1(chances, 0.5) + 0.05
    assert 0.1 < threshold < 0.25
