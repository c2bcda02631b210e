"""Comparing our modules with plain algebra and PyTorch Geometric's layers, on one small graph."""

import warnings

import torch
from torch.testing import assert_close

from graphchorus.methods.propagation import normalised_adjacency
from graphchorus.nn.sparse import to_torch
from tests.graphs import random_graph

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from torch_geometric import nn as pyg  # noqa: F401


GRAPH = random_graph(30, 35, weighted=True)
ADJACENCY = to_torch(normalised_adjacency(GRAPH))


def assert_same_function(ours, theirs, variables):
    """Equal outputs, and equal gradients of a random sum of them."""
    assert_close(ours, theirs, rtol=1e-4, atol=1e-5)
    direction = torch.randn_like(ours)
    gradients = (torch.autograd.grad(y, list(variables), direction) for y in (ours, theirs))
    assert_close(*gradients, rtol=1e-4, atol=1e-5)


def call_with(layer, parameters, *inputs):
    """Run one of PyG's layers on our parameters, so that gradients reach them."""
    return torch.func.functional_call(layer, parameters, inputs, strict=True)
