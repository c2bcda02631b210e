import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import roc_auc_score

from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.registry import Registry
from graphchorus.steps.fits import Fits
from tests.graphs import community_graph, random_graph

GRAPH = random_graph(weighted=True)


def head_scores(head, graph, vectors, pairs):
    scorer = Registry(head=head).spec("deepwalk", LinkScorer, "").method
    context = Context(np.random.default_rng(0), {"embedding": {"vectors": vectors}})
    return scorer.score(graph, scorer.fit(graph, context), pairs, context)


@pytest.mark.parametrize(("head", "expected"), [("inner_product", [8, 0]), ("cosine", [0.8, 0])])
def test_direct_heads_follow_their_formulas(head, expected):
    vectors = np.array([[3, 4], [0, 2], [0, 0]], np.float32)
    assert_allclose(head_scores(head, GRAPH, vectors, np.array([[0, 1], [0, 2]])), expected)


def test_the_centred_cosine_drops_the_shared_direction_and_leaves_zeros_out():
    vectors = np.array([[12, 5], [24, 10], [12, -5], [36, -15], [0, 0], [0, 0]], np.float32)
    pairs = np.array([[0, 1], [0, 2], [0, 4], [4, 5]])
    assert_allclose(head_scores("centred_cosine", GRAPH, vectors, pairs), [1, -1, 0, 0])
    assert not head_scores("centred_cosine", GRAPH, 0 * vectors, pairs).any()


@pytest.mark.parametrize("method", ["deepwalk", "node2vec", "line", "dpbcne", "concat"])
def test_the_default_head_ranks_a_sparse_graphs_links_better_than_the_plain_cosine(method):
    whole = Graph.from_pairs(600, list(nx.watts_strogatz_graph(600, 4, 0.1, seed=0).edges))
    rng = np.random.default_rng(0)
    hidden = rng.permutation(whole.edges)[:600]
    pairs = np.concatenate([hidden, sample_non_edges(whole, 600, rng)])
    runner = Fits(whole.without(hidden), 0)
    linked = whole.has_edges(pairs)
    default, plain = (
        roc_auc_score(linked, runner.score(Registry(head=head).spec(method, LinkScorer, ""), pairs))
        for head in (None, "cosine")
    )
    assert default > plain + 0.05


@pytest.mark.parametrize("operator", ["hadamard", "l1", "l2"])
def test_a_logistic_head_learns_that_like_links_to_like(operator):
    graph, community = community_graph()
    pairs = np.column_stack(np.triu_indices(graph.n_nodes, 1))
    scores = head_scores(f"logistic_{operator}", graph, np.eye(4)[community], pairs)
    alike = community[pairs[:, 0]] == community[pairs[:, 1]]
    assert scores[alike].min() > 0 > scores[~alike].max()
