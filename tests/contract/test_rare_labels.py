"""Many classes, each of few nodes and several to a node, as with circles of friends."""

import numpy as np
import pytest

from graphchorus.data.labels import KnownLabels
from graphchorus.evaluation.labels import label_estimate
from graphchorus.methods.base import Classifier
from graphchorus.methods.discovery import method_class, method_modules
from graphchorus.methods.recipes import Roster
from graphchorus.methods.running import Runner
from tests.contract.trials import shortened
from tests.graphs import community_network

NETWORK, CIRCLE = community_network(900, 30, inside=0.3, across=0.001)
MEMBERSHIP = np.hstack([np.eye(30, dtype=bool)[CIRCLE], np.eye(15, dtype=bool)[CIRCLE // 2]])
TRAIN, VALID, UNSEEN = (np.arange(k, 900, 3) for k in range(3))
NEURAL = [
    name
    for name in method_modules()
    if issubclass(method_class(name), Classifier) and method_class(name).gpu
]


@pytest.mark.parametrize("name", NEURAL)
def test_a_neural_classifier_learns_more_than_that_the_classes_are_rare(name):
    recipe = Roster(shortened(epochs=30)).recipe(name, Classifier, "methods")
    scores = Runner(NETWORK, 0, KnownLabels.of(MEMBERSHIP, TRAIN, VALID)).run(recipe)["scores"]
    assert label_estimate("auc", MEMBERSHIP[UNSEEN], scores[UNSEEN], None).value > 0.9
