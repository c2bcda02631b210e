"""SEAL the stock way, with PyTorch Geometric, for tests and benchmarks to compare with."""

import numpy as np
import torch
from scipy.sparse.csgraph import shortest_path
from torch import nn
from torch_geometric.data import Data
from torch_geometric.nn import GCNConv, SortAggregation
from torch_geometric.utils import k_hop_subgraph, to_scipy_sparse_matrix

from graphchorus.kernels.subgraphs import Reach, enclosing_subgraphs


def extract(graph, pairs, hops=1, max_nodes=1000, seed=0):
    """Our subgraphs, by default without a cap."""
    a, reach = graph.adjacency, Reach(hops, max_nodes, max_nodes, seed)
    return enclosing_subgraphs(a.indptr, a.indices, np.array(pairs, np.int64), reach)


def labels_of(subgraphs, k):
    """The nodes of our k-th subgraph in their order, each with its label."""
    rows = slice(*subgraphs.starts[k : k + 2])
    return dict(zip(subgraphs.nodes[rows].tolist(), subgraphs.labels[rows].tolist(), strict=True))


def edges_of(subgraphs, k):
    """The edges of our k-th subgraph, both ways round, between its own node numbers."""
    indptr = subgraphs.indptr[subgraphs.starts[k] : subgraphs.starts[k + 1] + 1]
    sources = np.repeat(np.arange(len(indptr) - 1), np.diff(indptr))
    return np.column_stack([sources, subgraphs.neighbours[indptr[0] : indptr[-1]]])


def edge_index(graph):
    return torch.tensor(np.array(graph.adjacency.nonzero()), dtype=torch.int64)


def stock_subgraph(edges, n_nodes, pair, hops):
    """The steps of PyG's `seal_link_pred` example: cut out, hide the link, label by SciPy's BFS."""
    nodes, inner, ends, _ = k_hop_subgraph(pair, hops, edges, True, n_nodes)
    inner = inner[:, ~torch.isin(inner, ends).all(dim=0)]
    a = to_scipy_sparse_matrix(inner, num_nodes=len(nodes)).tocsr()
    x, y = ends.tolist()
    dx, dy = _distances(a, x, avoided=y), _distances(a, y, avoided=x)
    half, odd = (dx + dy) // 2, (dx + dy) % 2
    z = 1 + torch.minimum(dx, dy) + half * (half + odd - 1)
    z[ends] = 1
    return Data(edge_index=inner, z=z.nan_to_num(0).long(), nodes=nodes, num_nodes=len(nodes))


def stock_labels(data):
    return dict(zip(data.nodes.tolist(), data.z.tolist(), strict=True))


def _distances(a, source, avoided):
    kept = np.delete(np.arange(a.shape[0]), avoided)
    hops = shortest_path(
        a[kept][:, kept], directed=False, unweighted=True, indices=source - (source > avoided)
    )
    return torch.from_numpy(np.insert(hops, avoided, 0))


class StockDGCNN(nn.Module):
    """The layers of PyG's example, ending in the dense layer `dense`."""

    def __init__(self, n_features, k, width, **options):
        super().__init__()
        shapes = [(n_features, 32), (32, 32), (32, 32), (32, 1)]
        self.convs = nn.ModuleList(GCNConv(*shape, **options) for shape in shapes)
        self.pool = SortAggregation(k)
        self.per_node, self.per_window = nn.Conv1d(1, 16, 97, 97), nn.Conv1d(16, 32, 5)
        self.dense = nn.Linear((k // 2 - 4) * 32, width)

    def forward(self, x, edges, batch):
        states = [x]
        for conv in self.convs:
            states.append(self.convolve(conv, states[-1], edges).tanh())
        x = self.pool(torch.cat(states[1:], dim=1), batch)
        x = nn.functional.max_pool1d(self.per_node(x[:, None]).relu(), 2)
        return self.dense(self.per_window(x).relu().flatten(1)).relu()

    def convolve(self, conv, x, edges):
        return conv(x, edges)
