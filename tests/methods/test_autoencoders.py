import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.overrides import TorchFunctionMode

from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.discovery import method_class
from graphchorus.methods.embedders.dngr import DNGR
from graphchorus.methods.embedders.sdne import SDNE
from graphchorus.nn.autoencoder import Autoencoder
from graphchorus.nn.gcn import reconstruction_loss
from graphchorus.nn.surfing import SurfingPPMI
from graphchorus.nn.training import repeatable
from tests.graphs import community_graph, random_graph
from tests.methods.embedding import embed, separation

every_autoencoder = pytest.mark.parametrize("method", ["sdne", "dngr", "gae"])
WEIGHTED = random_graph(20, 50, weighted=True)
BATCH = np.array([7, 2, 19, 11])


@pytest.fixture
def model():
    with repeatable(np.random.default_rng(0)):
        yield Autoencoder(WEIGHTED.n_nodes, 16, 4, columns=20)


def decode(model, y):
    return model.output(model.widen(y).tanh())


def dense_ppmi(graph, steps, alpha):
    a = graph.adjacency.toarray()
    p = start = np.eye(len(a))
    surfed = np.zeros_like(a)
    for _ in range(steps):
        p = alpha * p @ (a / a.sum(axis=1, keepdims=True)) + (1 - alpha) * start
        surfed += p
    expected = np.outer(surfed.sum(axis=1), surfed.sum(axis=0)) / surfed.sum()
    return np.log(np.maximum(surfed / expected, 1))


def test_sdne_has_the_loss_and_gradients_of_the_papers_dense_formula(model):
    a = torch.tensor(WEIGHTED.adjacency.toarray() > 0).float()
    y = model.encode(a)
    second = ((decode(model, y) - a) * (1 + 4 * a)).square().sum(dim=1)
    first = (a * (y[:, None] - y).square().sum(dim=2)).sum(dim=1)
    expected = (second + 3 * first)[BATCH].mean()
    found = SDNE(alpha=3, beta=5).objective(WEIGHTED, model, "cpu").loss(BATCH)
    torch.testing.assert_close(found, expected)
    gradients = (torch.autograd.grad(loss, list(model.parameters())) for loss in (found, expected))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(("steps", "alpha"), [(1, 1), (3, 0.6), (10, 0.98)])
def test_surfing_rows_are_those_of_the_dense_ppmi_whatever_isolated_nodes_are_added(steps, alpha):
    padded = replace(WEIGHTED, n_nodes=23)
    rows = SurfingPPMI(padded.adjacency, steps, alpha, "cpu").rows(BATCH)
    expected = np.pad(dense_ppmi(WEIGHTED, steps, alpha)[BATCH], [(0, 0), (0, 3)])
    assert_allclose(rows.toarray(), expected, atol=1e-5)


@pytest.mark.parametrize("most", [10, 400])
def test_the_ppmi_is_kept_only_if_it_fits_and_reads_alike_either_way(most):
    ppmi = SurfingPPMI(WEIGHTED.adjacency, 3, 0.6, "cpu")
    read = ppmi.reader(batch_size=6, most_kept=most)
    assert (read == ppmi.rows) == (most == 10)
    assert_allclose(read(BATCH).toarray(), dense_ppmi(WEIGHTED, 3, 0.6)[BATCH], atol=1e-5)


@pytest.mark.parametrize("beta", [1, 3])
def test_a_sample_of_the_columns_has_the_whole_error_as_its_mean(model, beta):
    x, y = WEIGHTED.adjacency[BATCH[:2]], torch.rand(2, 4)
    whole, model.columns = model.squared_error(y, x, beta).item(), 5
    sampled = np.array([model.squared_error(y, x, beta).item() for _ in range(400)])
    assert 0 < (error := sampled.std() / np.sqrt(400)) < whole / 20
    assert sampled.mean() == pytest.approx(whole, abs=3 * error)


def test_dngr_rebuilds_the_whole_row_from_a_damaged_one(model):
    rows, loss = DNGR(noise=0.5).objective(WEIGHTED, model, "cpu")
    seen, encode, x = [], model.encode, rows(np.arange(20)) @ torch.eye(20)
    model.encode = lambda damaged: encode(seen.append(damaged) or damaged)
    found = loss(np.arange(20))
    torch.testing.assert_close(found, (decode(model, encode(seen[0])) - x).square().sum() / 20)
    assert (seen[0].values == 0).float().mean() == pytest.approx(0.5, abs=0.12)


def test_gae_over_all_pairs_has_the_papers_balanced_cross_entropy():
    z = torch.tensor(np.random.default_rng(0).normal(size=(20, 4)))
    a = torch.tensor(WEIGHTED.adjacency.toarray() > 0).double()
    share = a.mean()
    whole = binary_cross_entropy_with_logits(z @ z.T, a, pos_weight=(1 - share) / share)
    found = reconstruction_loss(z, torch.tensor(WEIGHTED.edges), (1 - a).nonzero())
    torch.testing.assert_close(found, whole / (1 - share))


def test_gae_uses_features_unless_told_not_to():
    table = np.random.default_rng(0).random((20, 5), np.float32)
    described = replace(WEIGHTED, features=sparse.csr_array(table))
    plain = embed(WEIGHTED, "gae", epochs=2)
    assert_array_equal(embed(described, "gae", epochs=2, features=False), plain)
    assert not np.allclose(embed(described, "gae", epochs=2), plain)


@every_autoencoder
def test_a_falling_loss_gathers_nodes_by_community(method):
    graph, community = community_graph(120, 4, inside=0.25, across=0.005)
    embedder, context = method_class(method)(), Context(np.random.default_rng(0))
    assert separation(embedder.embed(graph, context), community) > 0.9
    losses = context.notes["curves"]["train_loss"]
    assert len(losses) == embedder.epochs
    assert losses[-1] < 0.75 * losses[0]


@every_autoencoder
@pytest.mark.parametrize("graph", [replace(WEIGHTED, n_nodes=23), Graph.from_pairs(3, [])])
def test_only_isolated_nodes_get_zeros(method, graph):
    vectors = embed(graph, method, epochs=2, dimensions=6)
    assert vectors.shape == (graph.n_nodes, 6)
    assert_array_equal(vectors.any(axis=1), graph.degrees > 0)


class LargestTensor(TorchFunctionMode):
    size = 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        result = function(*args, **(kwargs or {}))
        self.size = max(self.size, result.numel() if isinstance(result, torch.Tensor) else 0)
        return result


@every_autoencoder
def test_no_tensor_holds_all_pairs_of_nodes(method):
    with LargestTensor() as largest:
        embed(random_graph(500, 1000), method, epochs=1, width=16, dimensions=8, batch_size=50)
    assert 0 < largest.size <= 500 * 50


def test_a_fit_imports_no_compiler_and_no_torch_geometric():
    script = """
import sys
import numpy as np
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.discovery import method_class
for name in ("sdne", "dngr", "gae"):
    graph = Graph.from_pairs(3, [(0, 1), (1, 2)])
    method_class(name)(epochs=1).fit(graph, Context(np.random.default_rng(0)))
print({"torch._dynamo", "torch_geometric", "sympy", "numba"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize(("entries", "caps"), [(None, None), (2560, None), (640, {"entries": 640})])
def test_a_sampled_loss_is_noted_as_a_cap(entries, caps):
    context = Context(np.random.default_rng(0))
    SDNE(entries=entries, epochs=1).embed(WEIGHTED, context)
    assert context.notes.get("caps") == caps
