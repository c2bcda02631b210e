import numpy as np
import pytest
import torch

from graphchorus.nn.training import repeatable
from tests.nn.twins import GRAPH


@pytest.fixture(autouse=True)
def _seeded():
    with repeatable(np.random.default_rng(0)):
        yield


@pytest.fixture
def x():
    return torch.randn(GRAPH.n_nodes, 5, requires_grad=True)
