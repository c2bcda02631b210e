"""Giving jobs their GPUs, which here are pretend."""

from tests.workflow.studies import MAJORITY, planted_nodes

FIRST_LINE = "        shares ="


def pretend_gpus(folder, count):
    """A torch that does nothing but count them."""
    (folder.path / "code/torch").mkdir()
    cuda = f"is_available = lambda: {count > 0}\ndevice_count = lambda: {count}\n"
    (folder.path / "code/torch/cuda.py").write_text(cuda)
    (folder.path / "code/torch/__init__.py").touch()
    (folder.path / "code/nvidia-smi").touch(0o755)
    folder.environment["PATH"] += f":{folder.path / 'code'}"


WAIT_FOR_THE_OTHER_GPU = """        import os, pathlib, time

        assert context.device == "cuda"
        gpu = os.environ["CUDA_VISIBLE_DEVICES"]
        pathlib.Path(f"busy-{gpu}").touch(exist_ok=False)
        pathlib.Path(f"used-{gpu}").touch()
        for _ in range(1200):
            time.sleep(0.05 * (len([*pathlib.Path().glob("used-*")]) < 2))
        pathlib.Path(f"busy-{gpu}").unlink()
"""


def test_auto_gives_each_visible_gpu_one_job_at_a_time(folder):
    pretend_gpus(folder.own_the_code(), 2)
    folder.environment["CUDA_VISIBLE_DEVICES"] = "3,5"
    folder.edit(MAJORITY, "control = True", "gpu = True")
    folder.edit(MAJORITY, FIRST_LINE, WAIT_FOR_THE_OTHER_GPU + FIRST_LINE)
    folder.run(planted_nodes(4), "--until", "classify_nodes", cores=4)
    assert {path.name for path in folder.path.glob("used-*")} == {"used-3", "used-5"}


def test_cuda_without_a_gpu_stops_before_the_first_job(folder):
    pretend_gpus(folder.own_the_code(), 0)
    run = folder.run(planted_nodes(1, ["gcn"], device="cuda"), check=False)
    assert (run.status, run.jobs) == (1, [])
    assert "torch finds no GPU" in run.output
    assert "Traceback" not in run.output
