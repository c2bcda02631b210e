import numpy as np
from numpy.testing import assert_allclose

from graphchorus.data.labels import KnownLabels, Labelled
from graphchorus.methods.base import Classifier, LinkScorer
from graphchorus.methods.recipes import Roster
from graphchorus.methods.running import Runner
from tests.graphs import random_network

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
