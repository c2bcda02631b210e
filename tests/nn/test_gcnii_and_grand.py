"""GCNII and GRAND against their papers' equations."""

import pytest
import torch
from torch.testing import assert_close

from graphchorus.methods.propagation import normalised_adjacency
from graphchorus.nn.gcnii import GCNIIModel
from graphchorus.nn.grand import GRANDModel, inconsistency
from tests.nn.twins import ADJACENCY, GRAPH, assert_same_function, call_with, pyg

DENSE = torch.tensor(normalised_adjacency(GRAPH).toarray(), dtype=torch.float32)


def test_gcnii_is_a_stack_of_pygs_layers(x):
    model = GCNIIModel((5, 8, 3), layers=4, teleport=0.2, strength=0.7, dropout=0.5).eval()
    targets, sources = DENSE.nonzero().T
    arcs = torch.stack([sources, targets]), DENSE[targets, sources]
    h = start = (x @ model.first + model.first_bias).relu()
    for number, weights in enumerate(model.convolutions, 1):
        layer = pyg.GCN2Conv(8, alpha=0.2, theta=0.7, layer=number, normalize=False)
        h = call_with(layer, {"weight1": weights}, h, start, *arcs).relu()
    assert_same_function(model(x, ADJACENCY), model.last(h), [x, *model.parameters()])


def test_grand_is_a_perceptron_on_the_mean_of_the_propagated_features(x):
    model = GRANDModel(5, 3, width=8, steps=3, rates=(0.5, 0.5, 0.5)).eval()
    mixed = sum(DENSE.matrix_power(k) for k in range(4)) / 4 @ x
    hidden = (mixed @ model.first + model.first_bias).relu()
    plain = hidden @ model.second.weight + model.second.bias
    assert_same_function(model(x, ADJACENCY), plain, [x, *model.parameters()])


def test_each_augmentation_drops_whole_nodes_of_its_own_and_rescales_the_others(x):
    model = GRANDModel(5, 3, width=32, steps=0, rates=(0.5, 0, 0))
    first, second = model.augmented(x, ADJACENCY, samples=2)
    kept = first.any(dim=1)
    assert 5 < kept.sum() < 25
    assert (kept != second.any(dim=1)).any()
    assert_close(first[kept], 2 * model.eval()(x, ADJACENCY)[kept])


@pytest.mark.parametrize("multi_label", [False, True])
def test_inconsistency_is_the_distance_from_a_fixed_sharpened_mean(x, multi_label):
    logits = [x, 1 - x.flip(0)]
    p = [z.sigmoid() if multi_label else z.softmax(dim=1) for z in logits]
    mean = (p[0] + p[1]).detach() / 2
    total = mean**4 + (1 - mean) ** 4 if multi_label else (mean**4).sum(dim=1, keepdim=True)
    plain = sum(((each - mean**4 / total) ** 2).sum() for each in p) / (2 * len(x))
    assert_same_function(inconsistency(logits, 0.25, multi_label), plain, [x])
