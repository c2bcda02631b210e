import numpy as np
import pytest

from graphchorus.evaluation.corrections import corrections

TRUTH = np.eye(3, dtype=bool)[[0, 0, 0, 0, 2]]
MEMBERS = [np.eye(2, dtype=bool)[[1, 1, 0, 1, 0]], np.eye(2, dtype=bool)[[1, 1, 0, 0, 0]]]
VOTE = np.eye(2, dtype=bool)[[0, 0, 1, 0, 0]]
"""It corrects two nodes, spoils one and settles a dispute. No method knows the last one's class."""


@pytest.mark.parametrize(("metric", "share"), [("corrected", 2 / 5), ("net_corrected", 1 / 5)])
def test_only_nodes_on_which_the_members_agree_count(metric, share):
    assert corrections(metric, TRUTH, VOTE, MEMBERS).value == pytest.approx(share)


def test_a_method_without_members_corrects_nothing():
    assert corrections("corrected", TRUTH, VOTE, []).value == 0
