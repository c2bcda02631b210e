"""Marks for the tests that need a GPU or an optional library."""

import sys
from importlib.util import find_spec

import pytest
import torch

HAS_GENSIM = sys.version_info < (3, 14) or bool(find_spec("gensim"))
needs_gensim = pytest.mark.skipif(not HAS_GENSIM, reason="gensim has no wheel for this Python")
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
either_device = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
