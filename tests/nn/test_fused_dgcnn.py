"""The kernel that trains subgraph models on a CPU, against the torch model that defines them."""

from copy import deepcopy
from functools import partial

import numpy as np
import pytest
import torch
from scipy import sparse
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.testing import assert_close

from graphchorus.kernels.small_layers import exp_in_place, tanh
from graphchorus.nn.dgcnn import DGCNN, PairModel
from graphchorus.nn.fused_dgcnn import Examples, FusedPairModel
from graphchorus.nn.pair_training import train_on_pairs
from graphchorus.nn.subgraph_batch import Batcher
from graphchorus.nn.training import repeatable
from tests.graphs import random_graph
from tests.subgraphs import extract

GRAPH = random_graph(40, 70)
PAIRS = np.concatenate([GRAPH.edges[:12], random_graph(40, 12, seed=1).edges])
SUBGRAPHS, LINKED = extract(GRAPH, PAIRS, hops=2), np.arange(24) < 12
TABLE = np.random.default_rng(0).normal(size=(40, 3)).astype(np.float32)
WORDS = sparse.csr_array(TABLE * (TABLE > 0))


def both(k=17, attention=True, features=(TABLE, WORDS), roles=TABLE, dropout=0.5):
    """The plain model and the fused one, each with its inputs."""
    with repeatable(np.random.default_rng(0)):
        local = DGCNN(4, [3] * len(features), k, attention)
        plain = PairModel(local, None if roles is None else 3, dropout)
    examples = Examples(SUBGRAPHS, features, roles, fused := FusedPairModel(plain, dropout))
    return (
        (plain, partial(Batcher(list(features), roles), SUBGRAPHS)),
        (fused, lambda rows: (examples, rows)),
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"k": 10, "attention": False, "features": (), "roles": None},
        {"k": 17, "features": ()},
        {"k": 26, "attention": False, "roles": None},
        {"k": 45},
    ],
    ids=["seal", "adnsl", "features", "everything"],
)
def test_the_loss_and_every_gradient_equal_those_of_autograd(settings):
    (plain, batch), (fused, examples) = both(**settings)
    rows = np.random.default_rng(0).permutation(24)[:19]
    truth = torch.tensor(LINKED[rows]).float()
    with repeatable(np.random.default_rng(1)):
        expected = cross_entropy(plain(batch(rows)), truth)
    expected.backward()
    with repeatable(np.random.default_rng(1)):
        assert_close(fused.loss(examples(rows), truth), expected.detach())

    found = deepcopy(plain)
    for parameter in fused.parameters():
        parameter.data = parameter.grad
    fused.write_to(found)
    for (name, own), other in zip(plain.named_parameters(), found.parameters(), strict=True):
        assert_close(other.data, own.grad, atol=1e-4 * own.grad.abs().max(), rtol=0, msg=name)
    # The last convolution's spare channels get none, and so stay zero.
    assert fused.vector.count_nonzero() == sum(
        p.count_nonzero() for name, p in found.named_parameters() if "feature" not in name
    )


def test_training_follows_the_same_curves_to_the_same_logits():
    training = {"linked": LINKED, "stopping": np.arange(24) % 4 == 0}
    settings = {"epochs": 3, "patience": 3, "batch_size": 8, "learning_rate": 0.001}
    (plain, batch), (fused, _) = models = both()
    curves = []
    for model, inputs in models:
        with repeatable(rng := np.random.default_rng(0)):
            curves.append(train_on_pairs(model, inputs, training, rng, **settings))
    assert curves[1] == {name: pytest.approx(own, abs=1e-4) for name, own in curves[0].items()}
    fused.write_to(written := deepcopy(plain))
    assert_close(written(batch(np.arange(24))), plain(batch(np.arange(24))), atol=1e-4, rtol=0)


def test_exp_and_tanh_are_as_exact_as_float32():
    x = np.linspace(-100, 100, 32_000, dtype=np.float32).reshape(-1, 32)
    tanh(x, y := np.empty_like(x), len(x))
    assert np.abs(y - np.tanh(x.astype(float))).max() < 3e-7
    exp_in_place(powers := -np.abs(x).ravel())
    assert powers == pytest.approx(np.exp(-np.abs(x.astype(float))).ravel(), rel=3e-6, abs=1e-12)
