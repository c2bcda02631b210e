"""What embedders do on a large graph. Here they are made to do it on a small one."""

import numba
import numpy as np
import pytest

from graphchorus.graph.stats import GraphStats
from graphchorus.kernels import negative_sampling
from graphchorus.methods.discovery import method_class
from graphchorus.methods.embedders import _corpus, _skipgram, dpbcne, line
from tests.graphs import community_graph
from tests.methods.embedding import cosines, embed, separation

GRAPH, COMMUNITY = community_graph()
METHODS = {
    "deepwalk": {"walks": 4, "length": 30},
    "node2vec": {"walks": 4, "length": 30, "q": 2},
    "line_graph_deepwalk": {"walks": 2, "length": 20},
    "line": {"epochs": 100},
    "dpbcne": {},
}
methods = pytest.mark.parametrize("method", METHODS)


def as_if_large(monkeypatch, method, threads):
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
    monkeypatch.setattr(_corpus, "STEPS_PER_CHUNK", 3000)
    monkeypatch.setattr(negative_sampling, "LEAST_REUSED", 1)
    monkeypatch.setattr(_skipgram, "LEAST_SHARDED", 1)
    monkeypatch.setattr(dpbcne, "LEAST_NODES_AT_ONCE", 1)
    monkeypatch.setattr(dpbcne, "TURNS_AT_ONCE", 4)
    monkeypatch.setattr(line, "SAMPLES_PER_CALL", 2**14)
    return embed(GRAPH, method, **METHODS[method])


@methods
def test_one_thread_and_two_give_the_same_bytes(method, monkeypatch):
    one, two = (as_if_large(monkeypatch, method, threads) for threads in (1, 2))
    assert one.tobytes() == two.tobytes()


@methods
def test_the_work_is_cut_without_changing_what_is_learnt(method, monkeypatch):
    plain = embed(GRAPH, method, **METHODS[method])
    cut = as_if_large(monkeypatch, method, 1)
    assert cut.tobytes() != plain.tobytes()
    assert separation(cut, COMMUNITY) > 0.9
    assert np.corrcoef(cosines(cut), cosines(plain))[0, 1] > 0.9


@methods
def test_only_a_large_job_asks_for_two_threads(method):
    embedder = method_class(method)()
    small, large = GraphStats(3000, 5000, 100), GraphStats(300_000, 1_000_000, 10_000)
    assert (embedder.cost(small).threads, embedder.cost(large).threads) == (1, 2)


@pytest.mark.parametrize(
    ("method", "settings"),
    [("deepwalk", {"engine": "gensim"}), ("line", {"order": 2})],
    ids=["gensim", "one order"],
)
def test_work_that_cannot_be_cut_asks_for_one_thread(method, settings):
    assert (
        method_class(method)(**settings).cost(GraphStats(300_000, 1_000_000, 10_000)).threads == 1
    )


@pytest.mark.parametrize("method", ["struc2vec", "sdne", "dngr", "gae"])
def test_an_embedder_that_grows_faster_than_the_graph_refuses_a_huge_one(method):
    embedder = method_class(method)()
    assert embedder.obstacle(GraphStats(20_000, 50_000, 200)) is None
    assert "its time follows" in embedder.obstacle(GraphStats(10**7, 4 * 10**7, 10**5))
