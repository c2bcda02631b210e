import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.recipes import Roster
from tests.graphs import community_network, random_network

NETWORK = random_network(weighted=True)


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
