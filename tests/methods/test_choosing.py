import numpy as np

from graphchorus.graph.labels import Labelled
from graphchorus.methods.choosing import choose_on_validation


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
