"""Every method that trains with torch does so on a GPU as well as on the CPU."""

from copy import copy

import numpy as np
import pandas as pd
import pytest
import torch

import graphchorus as gc
from graphchorus.contract import trials
from graphchorus.methods.base import LinkScorer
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


@needs_gpu
@pytest.mark.parametrize(("name", "role"), NEURAL, ids=[f"{n}-{r.__name__}" for n, r in NEURAL])
def test_a_model_from_a_gpu_answers_for_new_nodes_alike_on_either_device(name, role, tmp_path):
    task = "links" if role is LinkScorer else "nodes"
    rng = np.random.default_rng(0)
    teams = np.arange(90) % 3
    pairs = np.argwhere(
        np.triu(rng.random((90, 90)) < np.where(teams == teams[:, None], 0.3, 0.02), 1)
    )
    nodes = pd.DataFrame(rng.normal(size=(90, 3)) + np.eye(3)[teams], columns=list("xyz"))
    nodes = nodes.assign(id=range(90), team=np.array(list("abc"))[teams])

    def graph(count):
        edges = pd.DataFrame(pairs[(pairs < count).all(axis=1)], columns=["source", "target"])
        return gc.read_graph(edges=edges, nodes=nodes[:count], label="team")

    parameters = shortened(epochs=10, walks=2)[name]
    gc.fit(graph(80), task, name, device="cuda", **parameters).save(tmp_path / "saved.model")
    on_cpu, on_gpu = (
        model.score_pairs(pairs)["score"] if task == "links" else model.class_scores().iloc[:, 1:]
        for device in ("cpu", "cuda")
        for model in [gc.load(tmp_path / "saved.model", device=device).with_graph(graph(90))]
    )
    np.testing.assert_allclose(on_gpu, on_cpu, atol=2e-3, rtol=2e-3)
