import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.data.labels import KnownLabels, Labelled
from graphchorus.methods.base import Classifier, Context, LinkScorer
from graphchorus.methods.choosing import choose_on_validation
from graphchorus.methods.recipes import Roster
from graphchorus.methods.running import Runner
from tests.graphs import community_network, random_network

NETWORK = random_network(weighted=True)
PAIRS = np.column_stack(np.triu_indices(NETWORK.n_nodes, 1))


def test_random_scores_are_uniform_and_follow_the_seed():
    recipe = Roster().recipe("random", LinkScorer, "")
    first, second = (Runner(NETWORK, seed).score(recipe, PAIRS) for seed in (0, 1))
    assert_allclose(np.quantile(first, [0.1, 0.5, 0.9]), [0.1, 0.5, 0.9], atol=0.04)
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.08


def test_majority_gives_the_training_shares_alone():
    train, valid = (
        Labelled(np.arange(4), np.eye(2, dtype=bool)[c]) for c in ([0, 1, 1, 1], [0, 0, 0, 0])
    )
    runner = Runner(NETWORK, 0, KnownLabels(train, valid))
    scores = runner.run(Roster().recipe("majority", Classifier, ""))["scores"]
    assert_allclose(scores, np.tile([0.25, 0.75], (NETWORK.n_nodes, 1)), atol=1e-6)


def head_scores(head, network, vectors, pairs):
    step = Roster(head=head).recipe("deepwalk", LinkScorer, "").step
    context = Context(np.random.default_rng(0), {"embedding": {"vectors": vectors}})
    return step.score(network, step.run(network, context), pairs, context)


@pytest.mark.parametrize(("head", "expected"), [("inner_product", [8, 0]), ("cosine", [0.8, 0])])
def test_direct_heads_follow_their_formulas(head, expected):
    vectors = np.array([[3, 4], [0, 2], [0, 0]], np.float32)
    assert_allclose(head_scores(head, NETWORK, vectors, np.array([[0, 1], [0, 2]])), expected)


@pytest.mark.parametrize("operator", ["hadamard", "l1", "l2"])
def test_a_logistic_head_learns_that_like_links_to_like(operator):
    network, community = community_network()
    pairs = np.column_stack(np.triu_indices(network.n_nodes, 1))
    scores = head_scores(f"logistic_{operator}", network, np.eye(4)[community], pairs)
    alike = community[pairs[:, 0]] == community[pairs[:, 1]]
    assert scores[alike].min() > 0 > scores[~alike].max()


def test_a_validation_nodes_label_has_no_part_in_its_own_scores():
    rng = np.random.default_rng(0)
    candidates = list(rng.random((30, 25, 2)))
    classes = rng.integers(2, size=20)

    def choose(classes):
        valid = Labelled(np.arange(20), np.eye(2, dtype=bool)[classes])
        return choose_on_validation(candidates, valid, np.random.default_rng(1))

    winner, scores = choose(classes)
    assert winner == np.argmax([(c[:20].argmax(axis=1) == classes).sum() for c in candidates])
    assert np.array_equal(scores[20:], candidates[winner][20:])
    for node in range(20):
        assert np.array_equal(choose(classes ^ (np.arange(20) == node))[1][node], scores[node])
