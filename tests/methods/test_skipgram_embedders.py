"""deepwalk and node2vec, on both engines."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.embedders import _corpus
from graphchorus.methods.embedders.node2vec import Node2vec
from tests.graphs import community_graph, random_graph, weighted_clique
from tests.marks import HAS_GENSIM, needs_gensim
from tests.methods.embedding import cosines, embed, separation

BY_GENSIM = [{"engine": "gensim"}, {"hierarchical_softmax": True}]
TRAINERS = [{"engine": "numba"}, *(BY_GENSIM if HAS_GENSIM else [])]
trainers = pytest.mark.parametrize("trainer", TRAINERS, ids=str)
brief = partial(embed, walks=4, length=30)


def corpus_of(graph, **settings):
    method = Node2vec(**settings)
    walker = method.walker(graph, Context(generator(0, method.name())))
    starts = np.flatnonzero(graph.degrees)
    return _corpus.Corpus(walker, graph.n_nodes, starts, rounds=3, length=20, seed=0)


def all_walks(corpus):
    return np.concatenate(list(corpus.chunks()))


@needs_gensim
@pytest.mark.parametrize(("dimensions", "negatives"), [(128, 5), (17, 1), (70, 9)])
def test_the_kernel_learns_the_similarities_that_gensim_does(dimensions, negatives):
    graph, _ = community_graph()
    settings = {"dimensions": dimensions, "negatives": negatives, "walks": 5, "length": 40}
    ours, gensim = (embed(graph, "deepwalk", engine=e, **settings) for e in ("numba", "gensim"))
    assert ours.shape == (graph.n_nodes, dimensions)
    assert np.corrcoef(cosines(ours), cosines(gensim))[0, 1] > 0.95


@trainers
def test_communities_are_found(trainer):
    graph, community = community_graph()
    assert separation(brief(graph, "node2vec", p=0.5, q=2, **trainer), community) > 0.95


@trainers
def test_exactly_the_isolated_nodes_get_zeros(trainer):
    for graph in (random_graph(40, 25), random_graph(5, 1), random_graph(5, 0)):
        assert_array_equal(brief(graph, "deepwalk", **trainer).any(axis=1), graph.degrees > 0)


@trainers
def test_weights_alone_can_make_communities(trainer):
    weighted, community = weighted_clique()
    assert separation(brief(weighted, "deepwalk", epochs=2, **trainer), community) > 0.95


@trainers
def test_node_numbers_leave_no_trace(trainer):
    """Every node of a matching is as frequent as any other, so only ties order the vocabulary."""
    matching = Graph.from_pairs(400, np.arange(400))
    vectors = brief(matching, "deepwalk", **trainer)[::2]
    u, v = np.triu_indices(len(vectors), 1)
    assert abs(np.corrcoef(cosines(vectors), v - u)[0, 1]) < 0.05


@pytest.mark.parametrize("settings", [{"rate": 0.3}, {"length": 400, "window": 400, "walks": 1}])
def test_large_steps_do_not_diverge(settings):
    star = Graph.from_pairs(50, [(0, leaf) for leaf in range(1, 50)])
    assert np.linalg.norm(embed(star, "deepwalk", **settings), axis=1).max() < 10


def test_the_bytes_depend_on_the_seed_and_not_on_the_process():
    script = f"from {__name__} import fingerprint; print(fingerprint(seed=0))"
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "123"},
        text=True,
    )
    assert elsewhere.strip() == fingerprint(seed=0) != fingerprint(seed=1)


def fingerprint(seed):
    vectors = [brief(random_graph(), "node2vec", seed, q=2, **trainer) for trainer in TRAINERS]
    return np.hstack(vectors).tobytes().hex()


def test_each_round_starts_once_from_every_linked_node_in_a_new_order():
    corpus = corpus_of(random_graph(40, 30))
    rounds = all_walks(corpus)[:, 0].reshape(3, -1)
    assert_array_equal(np.sort(rounds), [corpus.starts] * 3)
    assert len(np.unique([*rounds, corpus.starts], axis=0)) == 4


def test_chunks_are_bounded_and_their_size_changes_no_walk(monkeypatch):
    corpus = corpus_of(random_graph(), q=2)
    whole = all_walks(corpus)
    monkeypatch.setattr(_corpus, "STEPS_PER_CHUNK", 150)
    assert max(chunk.size for chunk in corpus.chunks()) <= 150
    assert_array_equal(all_walks(corpus), whole)
    assert_array_equal(corpus.visits(), np.bincount(whole.ravel()))


def test_p_sets_how_often_walks_return_and_q_how_often_they_stay_near():
    graph = random_graph()

    def shares(**settings):
        walks = all_walks(corpus_of(graph, **settings))
        skips = np.column_stack([walks[:, :-2].ravel(), walks[:, 2:].ravel()])
        return np.mean(skips[:, 0] == skips[:, 1]), graph.has_edges(skips).mean()

    back, near = shares()
    assert shares(p=0.1)[0] > 3 * back
    assert shares(q=10)[1] > 2 * near
