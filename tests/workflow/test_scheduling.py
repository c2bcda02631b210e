"""Giving jobs their GPUs, which here are pretend."""

from tests.pretend_gpus import NO_KERNELS, pretend_gpus, trials
from tests.workflow.studies import MAJORITY, MAJORITYS_COST, planted_nodes

FIRST_LINE = "        shares ="


def pretend(folder, faults, seconds=100):
    folder.own_the_code().environment |= pretend_gpus(folder.path / "code", faults)
    folder.edit(MAJORITY, "control = True", "gpu = True")
    folder.edit(MAJORITY, MAJORITYS_COST, f"Cost(300, {seconds})")


WAIT_FOR_THE_OTHER_GPU = """        import os, pathlib, time

        assert context.device == "cuda"
        gpu = os.environ["CUDA_VISIBLE_DEVICES"]
        pathlib.Path(f"busy-{gpu}").touch(exist_ok=False)
        pathlib.Path(f"used-{gpu}").touch()
        for _ in range(1200):
            time.sleep(0.05 * (len([*pathlib.Path().glob("used-*")]) < 2))
        pathlib.Path(f"busy-{gpu}").unlink()
"""


def test_auto_gives_each_visible_gpu_that_works_one_job_at_a_time(folder):
    pretend(folder, ["", "", "", "", NO_KERNELS, ""])
    folder.environment["CUDA_VISIBLE_DEVICES"] = "3,4,5"
    folder.edit(MAJORITY, FIRST_LINE, WAIT_FOR_THE_OTHER_GPU + FIRST_LINE)
    folder.run(planted_nodes(4), "--until", "classify_nodes", cores=4)
    assert {path.name for path in folder.path.glob("used-*")} == {"used-3", "used-5"}


def test_auto_keeps_short_jobs_on_the_cpu_and_cuda_does_not(folder):
    pretend(folder, [""], seconds=1)

    def run_on(seeds, device):
        folder.run(planted_nodes(seeds, device=device), "--until", "classify_nodes")
        logs = folder.path.glob("results/classify_nodes/*/job.log")
        return sorted(log.read_text().partition(",")[0] for log in logs)

    assert run_on(1, "auto") == ["classify_nodes on cpu"]
    assert trials(folder.path / "code") == []
    assert run_on(2, "cuda") == ["classify_nodes on GPU 0", "classify_nodes on cpu"]


def test_cuda_without_a_working_gpu_stops_before_the_first_job(folder):
    pretend(folder, [NO_KERNELS])
    run = folder.run(planted_nodes(1, ["gcn"], device="cuda"), check=False)
    assert (run.status, run.jobs) == (1, [])
    assert "torch can compute on no GPU" in run.output
    assert f"GPU 0: {NO_KERNELS}" in run.output
    assert "Traceback" not in run.output
