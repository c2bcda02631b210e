import numpy as np
from numpy.testing import assert_allclose

from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.methods.base import Classifier, LinkScorer
from graphchorus.methods.registry import Registry
from graphchorus.steps.fits import Fits
from tests.graphs import random_graph

GRAPH = random_graph(weighted=True)
PAIRS = np.column_stack(np.triu_indices(GRAPH.n_nodes, 1))


def test_random_scores_are_uniform_and_follow_the_seed():
    spec = Registry().spec("random", LinkScorer, "")
    first, second = (Fits(GRAPH, seed).score(spec, PAIRS) for seed in (0, 1))
    assert_allclose(np.quantile(first, [0.1, 0.5, 0.9]), [0.1, 0.5, 0.9], atol=0.04)
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.08


def test_majority_gives_the_training_shares_alone():
    train, valid = (
        Labelled(np.arange(4), np.eye(2, dtype=bool)[c]) for c in ([0, 1, 1, 1], [0, 0, 0, 0])
    )
    runner = Fits(GRAPH, 0, KnownLabels(train, valid))
    scores = runner.run(Registry().spec("majority", Classifier, ""))["scores"]
    assert_allclose(scores, np.tile([0.25, 0.75], (GRAPH.n_nodes, 1)), atol=1e-6)
