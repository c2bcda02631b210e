"""Every method that trains with torch does so on a GPU as well as on the CPU."""

from copy import copy

import pytest
import torch

from graphchorus.contract import trials
from graphchorus.methods.discovery import method_class, method_modules
from graphchorus.methods.registry import Registry
from graphchorus.steps.fits import Fits
from graphchorus.steps.keys import imported_by
from tests.contract.methods import METHODS_IN_ROLES, shortened
from tests.marks import needs_gpu

REGISTRY = Registry(shortened(epochs=60, walks=5))
ASKING = {name for name in method_modules() if getattr(method_class(name), "gpu", False)}
NEURAL = [(name, role) for name, role in METHODS_IN_ROLES if name in ASKING]


def test_a_method_asks_for_a_gpu_just_if_it_imports_torch():
    with_torch = {
        name for name in method_modules() if "torch" in imported_by(method_class(name).__module__)
    }
    assert with_torch == ASKING


@needs_gpu
@pytest.mark.parametrize(("name", "role"), NEURAL, ids=[f"{n}-{r.__name__}" for n, r in NEURAL])
def test_a_method_uses_the_gpu_and_learns_there_what_it_learns_on_the_cpu(name, role):
    spec, on_cpu = REGISTRY.spec(name, role, "methods"), trials.communities()
    on_gpu = copy(on_cpu)
    on_gpu.links = Fits(on_cpu.visible, 0, device="cuda")
    on_gpu.nodes = Fits(on_cpu.whole, 0, on_cpu.known, device="cuda")
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.max_memory_allocated()
    # A GPU draws other random numbers, so this is as close as another seed would come.
    assert on_gpu.auc(spec) == pytest.approx(on_cpu.auc(spec), abs=0.05)
    assert torch.cuda.max_memory_allocated() > before
