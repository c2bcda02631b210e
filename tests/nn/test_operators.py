"""Our operators against plain dense algebra and PyTorch Geometric's layers."""

import numpy as np
import pytest
import torch
from scipy import sparse

from graphchorus.nn.appnp import PersonalisedPageRank
from graphchorus.nn.gat import GraphAttention
from graphchorus.nn.gcn import GraphConvolution
from graphchorus.nn.gcn_stack import StackModel, edge_loss
from graphchorus.nn.layers import Dropout
from graphchorus.nn.sgc import SGCModel
from graphchorus.nn.sparse import to_torch
from tests.nn.twins import ADJACENCY, GRAPH, assert_same_function, call_with, pyg

ARCS = GRAPH.adjacency.tocoo()
EDGE_INDEX = torch.tensor(np.array(ARCS.coords), dtype=torch.int64)
EDGE_WEIGHT = torch.tensor(ARCS.data / np.median(GRAPH.weights), dtype=torch.float32)


@pytest.fixture(params=["torch", "kernels"])
def _either_way(request, monkeypatch):
    if request.param == "kernels":
        monkeypatch.setattr("graphchorus.nn.sparse.LEAST_FOR_KERNELS", 0)


either_way = pytest.mark.usefixtures("_either_way")


def test_the_graph_has_an_isolated_node():
    assert GRAPH.degrees.min() == 0


@either_way
@pytest.mark.parametrize("density", [0, 0.05, 0.5])
@pytest.mark.parametrize("width", [1, 8, 13])
def test_a_sparse_product_is_the_dense_one(width, density):
    x = torch.randn(30, width, requires_grad=True)
    pattern = sparse.random_array((12, len(x)), density=density, format="csr", rng=0)
    values = torch.randn(pattern.nnz, requires_grad=True)
    places = tuple(torch.tensor(ends).long() for ends in pattern.tocoo().coords)
    dense = torch.zeros(pattern.shape).index_put(places, values)
    assert_same_function(to_torch(pattern).with_values(values) @ x, dense @ x, [values, x])


@either_way
def test_a_sparse_product_in_float64_keeps_its_precision():
    pattern = sparse.random_array((12, 30), density=0.5, format="csr", rng=0)
    x, s = torch.randn(30, 3).double(), to_torch(pattern).with_values(torch.tensor(pattern.data))
    np.testing.assert_allclose(s @ x, pattern @ x.numpy(), rtol=1e-12)


def test_graph_convolution_is_pygs(x):
    ours = GraphConvolution(5, 3)
    torch.nn.init.normal_(ours.bias)
    shared = {"lin.weight": ours.weight.T, "bias": ours.bias}
    theirs = call_with(pyg.GCNConv(5, 3), shared, x, EDGE_INDEX, EDGE_WEIGHT)
    assert_same_function(ours(x, ADJACENCY), theirs, [x, *ours.parameters()])


@either_way
@pytest.mark.parametrize("heads", [1, 4])
def test_graph_attention_is_pygs(x, heads):
    ours = GraphAttention(5, 3, heads, dropout=0)
    torch.nn.init.normal_(ours.bias)
    shared = {
        "lin.weight": ours.weight.T,
        "att_dst": ours.own_attention[None],
        "att_src": ours.neighbour_attention[None],
        "bias": ours.bias,
    }
    theirs = call_with(pyg.GATConv(5, 3, heads), shared, x, EDGE_INDEX)
    assert_same_function(ours(x, ADJACENCY), theirs, [x, *ours.parameters()])


@either_way
def test_attention_stays_finite_on_huge_inputs(x):
    assert GraphAttention(5, 3, 2, dropout=0)(1e6 * x, ADJACENCY).isfinite().all()


@either_way
def test_personalised_pagerank_is_pygs_appnp(x):
    ours = PersonalisedPageRank(steps=10, teleport=0.1, edge_dropout=0)(x, ADJACENCY)
    assert_same_function(ours, pyg.APPNP(10, 0.1)(x, EDGE_INDEX, EDGE_WEIGHT), [x])


def test_attention_drops_the_same_entries_either_way(x, monkeypatch):
    layer, outputs = GraphAttention(5, 3, 4, dropout=0.5), []
    for least in (np.inf, 0):
        monkeypatch.setattr("graphchorus.nn.sparse.LEAST_FOR_KERNELS", least)
        torch.manual_seed(0)
        outputs.append(layer(x, ADJACENCY))
    assert_same_function(*outputs, [x, *layer.parameters()])


def test_sgc_is_pygs(x):
    ours = SGCModel(5, 3, steps=2)
    torch.nn.init.normal_(ours.bias)
    shared = {"lin.weight": ours.weight.T, "lin.bias": ours.bias}
    theirs = call_with(pyg.SGConv(5, 3, K=2), shared, x, EDGE_INDEX, EDGE_WEIGHT)
    assert_same_function(ours(x, ADJACENCY), theirs, [x, *ours.parameters()])


def test_the_stack_is_two_of_pygs_convolutions_without_bias(x):
    def convolve(h, weight):
        layer = pyg.GCNConv(*weight.shape, bias=False)
        return call_with(layer, {"lin.weight": weight.T}, h, EDGE_INDEX, EDGE_WEIGHT)

    ours = StackModel(x.detach(), ADJACENCY, width=6, dimensions=4)
    theirs = convolve(convolve(x, ours.first).relu(), ours.second).tanh()
    assert_same_function(ours(), theirs, [ours.first, ours.second])


def test_the_edge_loss_averages_over_the_noise_nodes(x):
    edges, noise = [[0, 1], [2, 0]], [[3, 4, 5], [6, 6, 1]]
    costs = [
        -(x[i] @ x[j]).sigmoid().log() - sum((-x[i] @ x[n]).sigmoid().log() for n in nodes) / 3
        for (i, j), nodes in zip(edges, noise, strict=True)
    ]
    found = edge_loss(x, torch.tensor(edges), torch.tensor(noise))
    assert_same_function(found, sum(costs) / 2, [x])


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_dropout_zeroes_its_share_and_rescales_the_rest_only_in_training(kind):
    ones, identity, dropout = to_torch(kind(np.ones((200, 100)))), torch.eye(100), Dropout(0.6)
    dropped = dropout(ones) @ identity
    assert dropped.unique().tolist() == pytest.approx([0, 2.5])
    assert (dropped == 0).float().mean() == pytest.approx(0.6, abs=0.015)
    assert dropout.eval()(ones) is ones
