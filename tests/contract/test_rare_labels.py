"""Many classes, each of few nodes and several to a node, as with circles of friends."""

import numpy as np
import pytest

from graphchorus.evaluation.labels import label_estimate
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Classifier
from graphchorus.methods.discovery import method_class, method_modules
from graphchorus.methods.registry import Registry
from graphchorus.steps.fits import Fits
from tests.contract.methods import shortened
from tests.graphs import community_graph

GRAPH, CIRCLE = community_graph(900, 30, inside=0.3, across=0.001)
MEMBERSHIP = np.hstack([np.eye(30, dtype=bool)[CIRCLE], np.eye(15, dtype=bool)[CIRCLE // 2]])
TRAIN, VALID, UNSEEN = (np.arange(k, 900, 3) for k in range(3))
NEURAL = [
    name
    for name in method_modules()
    if issubclass(method_class(name), Classifier) and method_class(name).gpu
]


every_neural_classifier = pytest.mark.parametrize("name", NEURAL)


def scores_after(epochs, name):
    spec = Registry(shortened(epochs=epochs)).spec(name, Classifier, "methods")
    return Fits(GRAPH, 0, KnownLabels.of(MEMBERSHIP, TRAIN, VALID)).run(spec)["scores"]


@every_neural_classifier
def test_it_knows_from_the_start_that_the_classes_are_rare(name):
    assert scores_after(1, name).mean() == pytest.approx(MEMBERSHIP.mean(), abs=0.03)


@every_neural_classifier
def test_it_goes_on_to_learn_who_has_them(name):
    scores = scores_after(30, name)[UNSEEN]
    assert label_estimate("auc", MEMBERSHIP[UNSEEN], scores, None).value > 0.9
