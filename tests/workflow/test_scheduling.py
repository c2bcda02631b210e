"""Giving jobs their GPUs, which here are pretend."""

from tests.pretend_gpus import NO_KERNELS, pretend_gpus, trials
from tests.workflow.studies import planted_nodes

METHOD = """
import os, pathlib, time

import numpy as np

from graphchorus.methods.base import Classifier
from graphchorus.methods.costs import Cost


class OnAGpu(Classifier):
    gpu = True
    seconds: int
    waits: bool = False

    def cost(self, stats):
        return Cost(300, self.seconds)

    def classify(self, graph, labels, context):
        if self.waits:
            wait_for_the_other_gpu(context)
        return context.rng.dirichlet(np.ones(labels.n_classes), graph.n_nodes)


def wait_for_the_other_gpu(context):
    assert context.device == "cuda"
    gpu = os.environ["CUDA_VISIBLE_DEVICES"]
    pathlib.Path(f"busy-{gpu}").touch(exist_ok=False)
    pathlib.Path(f"used-{gpu}").touch()
    for _ in range(1200):
        time.sleep(0.05 * (len([*pathlib.Path().glob("used-*")]) < 2))
    pathlib.Path(f"busy-{gpu}").unlink()
"""


def pretend(folder, faults, **parameters):
    """Returns a list of methods, whose one method can use a GPU."""
    (machine := folder.path / "machine").mkdir()
    folder.environment |= pretend_gpus(machine, faults)
    (folder.path / "mine.py").write_text(METHOD)
    return [{"method": "mine.py:OnAGpu", **parameters}]


def test_auto_gives_each_visible_gpu_that_works_one_job_at_a_time(folder):
    methods = pretend(folder, ["", "", "", "", NO_KERNELS, ""], seconds=100, waits=True)
    folder.environment["CUDA_VISIBLE_DEVICES"] = "3,4,5"
    folder.run(planted_nodes(4, methods), "--until", "classify_nodes", cores=4)
    assert {path.name for path in folder.path.glob("used-*")} == {"used-3", "used-5"}


def test_auto_keeps_short_jobs_on_the_cpu_and_cuda_does_not(folder):
    methods = pretend(folder, [""], seconds=1)

    def run_on(seeds, device):
        folder.run(planted_nodes(seeds, methods, device=device), "--until", "classify_nodes")
        logs = folder.path.glob("results/classify_nodes/OnAGpu-*/job.log")
        return sorted(log.read_text().partition(",")[0] for log in logs)

    assert run_on(1, "auto") == ["classify_nodes on cpu"]
    assert trials(folder.path / "machine") == []
    assert run_on(2, "cuda") == ["classify_nodes on GPU 0", "classify_nodes on cpu"]


def test_cuda_without_a_working_gpu_stops_before_the_first_job(folder):
    pretend(folder, [NO_KERNELS])
    run = folder.run(planted_nodes(1, ["gcn"], device="cuda"), check=False)
    assert (run.status, run.jobs) == (1, [])
    assert "torch can compute on no GPU" in run.output
    assert f"GPU 0: {NO_KERNELS}" in run.output
    assert "Traceback" not in run.output
