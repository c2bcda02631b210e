import numpy as np
import pytest
import torch
from scipy import sparse
from torch.testing import assert_close
from torch_geometric.utils import degree

from graphchorus.graph.graph import Graph
from graphchorus.nn.attention import attend
from graphchorus.nn.dgcnn import DGCNN, PairModel, sort_pool
from graphchorus.nn.subgraph_batch import Batcher
from tests.graphs import random_graph
from tests.subgraphs import StockDGCNN, extract

GRAPH = random_graph(40, 70)
SUBGRAPHS = extract(GRAPH, GRAPH.edges[:12], hops=2)
TABLE = np.random.default_rng(0).normal(size=(40, 3)).astype(np.float32)


def batch_of(subgraphs=SUBGRAPHS, features=(), roles=None, device="cpu"):
    batcher = Batcher(list(features), roles, device, torch.float64)
    return batcher(subgraphs, np.arange(len(subgraphs.starts) - 1))


def dense(matrix):
    return matrix @ torch.eye(len(matrix.row_starts) - 1, dtype=torch.float64)


def dense_attention(pattern, h):
    return (h @ h.T).masked_fill(dense(pattern) == 0, -torch.inf).softmax(dim=1) @ h


class PlainDGCNN(StockDGCNN):
    """With the paper's D⁻¹ in place of GCN's normalisation."""

    def convolve(self, conv, x, edges):
        return conv(x, edges) / degree(edges[1], dtype=x.dtype)[:, None]

    def copy(self, ours):
        first = torch.cat([ours.label_weights, *ours.feature_weights])
        for conv, w, b in zip(self.convs, [first, *ours.weights], ours.biases, strict=True):
            conv.lin.weight.data, conv.bias.data = w.T, b[0]
        # Ours keeps channels last, and Conv1d keeps them first.
        self.per_node.weight.data = ours.per_node.weight[:, None]
        self.per_window.weight.data = ours.per_window.weight.view(32, 5, 16).mT
        self.dense.weight.data = ours.dense.weight.view(64, -1, 32).mT.flatten(1)
        for layer in ("per_node", "per_window", "dense"):
            getattr(self, layer).bias.data = getattr(ours, layer).bias


@pytest.mark.parametrize("k", [10, 17, 30])
def test_the_local_branch_equals_a_plain_pyg_dgcnn(k):
    batch, n_labels = batch_of(features=[TABLE]), int(SUBGRAPHS.labels.max()) + 1
    ours = DGCNN(n_labels, [3], k, attention=False).double()
    plain = PlainDGCNN(n_labels + 3, k, 64, normalize=False)
    plain.copy(ours)
    x = torch.cat([torch.eye(n_labels)[batch.labels], *batch.features], dim=1)
    edges = torch.stack([batch.mean.columns, batch.mean.rows]).long()
    assert_close(ours(batch), plain(x, edges, torch.repeat_interleave(batch.starts.diff())))


def test_attention_on_a_path_weighs_each_direction_by_its_own_softmax():
    batch = batch_of(extract(Graph.from_pairs(3, [(0, 2), (1, 2)]), [(0, 1)]))
    h, e = torch.tensor([[0.0], [2.0], [1.0]], dtype=torch.float64), np.e
    expected = [1 / 2, (2 * e**4 + e**2) / (e**4 + e**2), (2 * e**2 + e) / (1 + e**2 + e)]
    assert attend(batch.mean, h).flatten().tolist() == pytest.approx(expected)


@pytest.mark.parametrize(("width", "scale"), [(1, 1), (32, 0.3), (32, 30)])
def test_attention_and_its_gradient_equal_the_dense_formula(width, scale):
    pattern = batch_of().mean
    h = (scale * torch.randn(len(SUBGRAPHS.nodes), width).double()).requires_grad_()
    found, expected, direction = (
        attend(pattern, h),
        dense_attention(pattern, h),
        torch.randn_like(h),
    )
    assert_close(found, expected)
    assert_close(*(torch.autograd.grad(y, h, direction) for y in (found, expected)))


def test_attention_follows_the_averaging_and_precedes_tanh():
    batch, model = batch_of(), DGCNN(99, [], 10, attention=True).double()
    a_plus_i = (dense(batch.mean) > 0).double()
    h = (a_plus_i @ model.label_weights[batch.labels] + model.biases[0]) / a_plus_i.sum(1, True)
    assert_close(model.convolve(batch)[0], dense_attention(batch.mean, h).tanh())


def test_sort_pool_ranks_within_each_subgraph_keeps_ties_in_order_and_pads():
    values = torch.tensor([-1, 1, 0.5, 0.5 + 1e-12, 0.7, -1], dtype=torch.float64)
    assert sort_pool(values, torch.tensor([0, 2, 6]), 3).tolist() == [[1, 0, 6], [4, 2, 3]]


def test_sparse_and_dense_features_give_the_same_description():
    model = DGCNN(3, [3], 10, attention=False).double()
    assert_close(*(model(batch_of(features=[t])) for t in (TABLE, sparse.csr_array(TABLE))))


def test_the_global_branch_counts_and_ignores_the_order_of_the_pair():
    batch = batch_of(roles=TABLE)
    model = PairModel(DGCNN(3, [], 10, attention=False), 3, dropout=0.5).double().eval()
    assert torch.equal(model(batch), model(batch._replace(roles=batch.roles.flip(1))))
    assert not torch.allclose(model(batch), model(batch._replace(roles=-batch.roles)))
