"""The recommenders against their equations, and each method's best targets."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.graph.ends import Ends
from graphchorus.methods.base import LinkScorer
from graphchorus.methods.calling import Call
from graphchorus.methods.registry import Registry
from graphchorus.methods.scorers.als import Als
from graphchorus.methods.scorers.ease import Ease
from graphchorus.methods.scorers.gf_cf import GfCf
from graphchorus.methods.scorers.item_walk import ItemWalk
from graphchorus.methods.scorers.popularity import Popularity
from graphchorus.steps.fits import Fits
from tests.graphs import bipartite_graph, random_graph

GRAPH = bipartite_graph(20, 12, 130)
R = GRAPH.adjacency.toarray()[:20, 20:]
USERS, ITEMS = R.sum(axis=1, keepdims=True), R.sum(axis=0)
CELLS = np.argwhere(np.ones(R.shape)) + np.array([0, 20])


def table(method):
    call = Call(method, 0, GRAPH, {})
    model = call.fit()[0]
    return call.score(model, CELLS)["scores"].reshape(R.shape), model


def test_ease_with_every_neighbour_is_the_papers_closed_form():
    x = R * USERS**-0.1
    inverse = np.linalg.inv(x.T @ x + 2 * (x**2).sum() / 12 * np.eye(12))
    b = np.eye(12) - inverse / inverse.diagonal()
    found, _ = table(Ease(regularisation=2, dropout=0, onward=0.5))
    assert_allclose(found, R @ b + 0.5 * R @ b @ b, atol=1e-5)


def test_the_item_walk_and_the_graph_filter_follow_their_equations():
    walk = (R / ITEMS**0.5) @ (R / USERS**0.5).T @ (R / ITEMS**0.2)
    assert_allclose(table(ItemWalk(beta=0.2))[0], walk, rtol=1e-5)
    n, (found, model) = R / np.sqrt(USERS * ITEMS), table(GfCf(rank=3))
    v = model["targets"]
    assert_allclose(
        found, R @ (n.T @ n + 0.5 * (v.T / ITEMS**0.5).T @ v.T) * ITEMS**0.25, atol=1e-5
    )
    assert_allclose(model["values"], np.linalg.svdvals(n)[:3], atol=0.02)
    assert_allclose(table(Popularity())[0], np.broadcast_to(ITEMS, R.shape))


def test_als_ends_where_its_loss_has_no_slope():
    found, model = table(Als(factors=3, sweeps=200, regularisation=0.5))
    extra = R * (USERS * ITEMS) ** -0.3
    errors = (1 + 14 * extra / extra[R > 0].mean()) * (found - R)
    assert_allclose(errors @ model["targets"], -model["ridge"] * model["sources"], atol=0.02)
    assert np.abs(model["sources"]).max() > 0.3


@pytest.mark.parametrize(
    "name", ["als", "ease", "gf_cf", "item_walk", "popularity", "katz", "spectral"]
)
@pytest.mark.parametrize(
    "graph",
    [
        GRAPH.subgraph(np.random.default_rng(0).permutation(32)),
        random_graph(),
        random_graph(directed=True),
    ],
    ids=["two-mode", "plain", "directed"],
)
def test_a_sources_best_targets_are_the_best_of_all_its_unlinked_pairs(name, graph):
    graph = replace(graph, weights=np.random.default_rng(0).uniform(1, 3, len(graph.edges)))
    fits, spec, ends = Fits(graph, 0), Registry().spec(name, LinkScorer, ""), Ends.of(graph)
    listed = fits.runner.value(fits.view.listed(spec, 4))
    pairs = np.array([(u, v) for u in ends.sources for v in ends.targets if u != v])
    pairs = pairs[~graph.has_edges(pairs)]
    scores = fits.score(spec, pairs)
    assert not graph.has_edges(listed["pairs"]).any()
    assert_allclose(fits.score(spec, listed["pairs"]), listed["scores"], atol=1e-5, rtol=1e-5)
    for u in ends.sources:
        best = np.sort(scores[pairs[:, 0] == u])[:-5:-1]
        assert_allclose(listed["scores"][listed["pairs"][:, 0] == u], best, atol=1e-5, rtol=1e-5)


def test_tied_targets_are_drawn_evenly_whatever_their_numbers():
    graph = bipartite_graph(2000, 10, 0)
    pairs = Call(Popularity(), 0, graph, {}).top_targets({}, np.arange(2000), 2)["pairs"]
    assert_allclose(np.bincount(pairs[:, 1] - 2000), 400, rtol=0.15)
