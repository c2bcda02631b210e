import tracemalloc

import numpy as np
import pytest
import torch
from scipy import sparse
from torch.nn.functional import normalize
from torch.testing import assert_close

from graphchorus.graph.graph import Graph
from graphchorus.nn.batches import SCORING_BATCH
from graphchorus.nn.sage import SageModel, Sampler
from graphchorus.nn.sparse import SparseMatrix
from graphchorus.nn.training import repeatable
from tests.graphs import random_graph


def sampler_for(graph, features, samples, maximum=False):
    return Sampler(graph.adjacency, features, samples, np.ones(graph.n_nodes), maximum)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("aggregate", ["mean", "max"])
def test_without_sampling_logits_and_gradients_are_those_of_sageconv(aggregate, form):
    from torch_geometric.nn import SAGEConv

    rng, graph, nodes = np.random.default_rng(0), random_graph(60, 100), np.arange(60)[::-2]
    nodes = np.union1d(nodes, np.flatnonzero(graph.degrees == 0))[::-1].copy()
    x = (rng.normal(size=(60, 9)) * (rng.random((60, 9)) < 0.7)).astype(np.float32)
    with repeatable(rng):
        model = SageModel(9, 3, width=16, dropout=0)
        for layer in (model.first, model.second):
            torch.nn.init.normal_(layer.bias)

    def convolve(layer, h):
        weights = {"lin_r.weight": layer.own.T, "lin_l.weight": layer.pooled.T}
        edges = torch.tensor(np.array(graph.adjacency.nonzero()), dtype=torch.int64)
        conv = SAGEConv(*layer.own.shape, aggr=aggregate)
        return torch.func.functional_call(conv, weights | {"lin_l.bias": layer.bias}, (h, edges))

    h = normalize(convolve(model.first, torch.tensor(x)).relu())
    expected = model.dense(normalize(convolve(model.second, h)))[nodes]
    found = model(sampler_for(graph, form(x), (None, None), aggregate == "max").draw(nodes, rng))
    assert_close(found, expected)
    assert_close(*(torch.autograd.grad(y.sum(), model.parameters()) for y in (found, expected)))


@pytest.mark.parametrize("maximum", [False, True])
@pytest.mark.parametrize("n_nodes", [1000, 100_000])
def test_a_batch_is_small_and_sparse_however_large_the_graph_and_its_hubs(n_nodes, maximum):
    rng, everyone = np.random.default_rng(0), np.arange(n_nodes)
    pairs = np.column_stack([np.repeat(range(4), n_nodes), np.tile(everyone, 4)])
    words = sparse.eye_array(50, dtype=np.float32, format="csr")[everyone % 50]
    sampler = sampler_for(Graph.from_pairs(n_nodes, pairs), words, (5, 3), maximum)
    tracemalloc.start()
    batch = sampler.draw(everyone[:20], rng)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert isinstance(batch.pooled_features, SparseMatrix)
    assert len(batch.features.values) <= 20 * (1 + 5)
    assert len(batch.pooled_features.values) <= 20 * (1 + 5) * 3
    assert peak < 50_000


@pytest.mark.parametrize("n_batches", [1, 3])
def test_a_replay_draws_the_same_neighbours_at_every_call(n_batches):
    sampler = sampler_for(random_graph(), np.eye(60, dtype=np.float32), (2, 2))
    batches = sampler.replay(np.arange(n_batches * SCORING_BATCH) % 60, np.random.default_rng(0))
    first, again = ([batch.pooled_features for batch in batches()] for _ in range(2))
    assert len(first) == n_batches
    assert_close(first, again)
