"""The two networks with losses of their own, trained end to end."""

import numpy as np
import pytest

from graphchorus.methods.classifiers.gcnii import GCNII
from graphchorus.methods.classifiers.grand import GRAND
from tests.marks import either_device
from tests.methods.neural import MEMBERSHIP, UNSEEN, accuracy, classify, known

both = pytest.mark.parametrize(
    "method", [GCNII(layers=4, epochs=60), GRAND(steps=3, epochs=60)], ids=["gcnii", "grand"]
)
pytestmark = pytest.mark.filterwarnings("error")


@both
@either_device
@pytest.mark.parametrize("part_size", [10**6, 3000], ids=["whole", "in parts"])
def test_communities_are_found(method, device, part_size):
    scores, notes = classify(method, device=device, part_size=part_size)
    assert accuracy(scores) > 0.85
    assert ("parts" in notes) == (part_size == 3000)


@both
def test_a_node_can_have_several_classes(method):
    overlapping = MEMBERSHIP | np.roll(MEMBERSHIP, 1, axis=1)
    scores, _ = classify(method, labels=known(membership=overlapping))
    assert np.mean((scores > 0.5)[UNSEEN] == overlapping[UNSEEN]) > 0.85


def test_grands_consistency_sharpens_the_scores_of_unlabelled_nodes():
    plain, sharpened = (classify(GRAND(steps=3, epochs=60, consistency=c))[0] for c in (0, 2))
    doubt, less = (1 - each[UNSEEN].max(axis=1).mean() for each in (plain, sharpened))
    assert less < 0.8 * doubt


def test_gcniis_convolutions_have_a_penalty_of_their_own():
    free, held = (
        classify(GCNII(layers=3, epochs=1, convolution_decay=decay))[1]["curves"]["train_loss"][0]
        for decay in (0, 0.1)
    )
    # Each of the 3 × 64² weights starts with a mean square of 1 / (3 × 64).
    assert held - free == pytest.approx(0.1 / 2 * 64, rel=0.05)
