"""GPUs, edits in the middle of a run, Snakemake's cache, and use as a module."""

import re
import shutil
import tomllib

import pytest
import yaml

from graphchorus.study.packaged import with_packaged_profile
from tests.workflow.harness import CHECKOUT, Folder

MAJORITY = "methods/classifiers/majority.py"
FIRST_LINE = "        shares ="


def study(seeds, methods=("majority",), **keys):
    return {
        "datasets": {"planted": {"builtin": "planted"}},
        "experiments": {"nodes": {"task": "nodes", "methods": list(methods), "seeds": seeds}},
        "embeddings": False,
        "predict": False,
    } | keys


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
    folder.run(study(4), "--until", "classify_nodes", cores=4)
    assert {path.name for path in folder.path.glob("used-*")} == {"used-3", "used-5"}


def test_cuda_without_a_gpu_stops_before_the_first_job(folder):
    pretend_gpus(folder.own_the_code(), 0)
    run = folder.run(study(1, ["gcn"], device="cuda"), check=False)
    assert (run.status, run.jobs) == (1, [])
    assert "torch finds no GPU" in run.output
    assert "Traceback" not in run.output


def test_a_job_whose_code_was_edited_during_the_run_leaves_no_result_under_the_old_key(folder):
    edit = f"open({str(folder.path / 'code/graphchorus' / MAJORITY)!r}, 'a').write('EDITED = 1')"
    folder.own_the_code().edit("stages/split_labels.py", "-> None:\n", f"-> None:\n    {edit}\n")
    run = folder.run(study(1), check=False)
    assert run.status == 1
    assert "majority.py changed during the run" in run.output
    assert not [*folder.path.glob("results/classify_nodes/*/result.npz")]


def test_the_cache_shares_just_the_results_with_the_same_seed_and_code(tmp_path):
    (cache := tmp_path / "cache").mkdir()

    def results(folder, values):
        folder.environment["SNAKEMAKE_OUTPUT_CACHE"] = str(cache)
        folder.run(values, "--until", "classify_nodes", "--cache")
        # A job that the cache supplied has no usage.
        return {
            path.parent.name: (path.read_bytes(), path.with_name("usage.json").exists())
            for path in folder.path.glob("results/classify_nodes/*/result.npz")
        }

    [(name, (first, ran))] = results(Folder(tmp_path / "first"), study([0])).items()
    assert ran
    other = Folder(tmp_path / "other").own_the_code()
    found = results(other, study([0, 1], datasets={"renamed": {"builtin": "planted"}}))
    assert found.pop(name) == (first, False)
    [(second, ran)] = found.values()
    assert ran
    assert second != first

    shutil.rmtree(other.path / "results")
    other.edit(MAJORITY, "1e-6", "1e-5")
    [(edited, ran)] = results(other, study([0])).values()
    assert ran
    assert edited != first


IMPORTING = """
module chorus:
    snakefile: {snakefile!r}
    config: config["chorus"]
    prefix: "graphs"

use rule * from chorus as chorus_*

rule count:
    default_target: True
    input: "graphs/reports/mine/metrics.csv", rules.chorus_all.input
    output: "count.txt"
    shell: "grep -c majority {{input[0]}} > {{output}}"
"""


def test_another_workflow_can_use_this_one_as_a_module_under_a_prefix(folder):
    values = study(1, name="mine", predict=True)
    (folder.path / "theirs.smk").write_text(IMPORTING.format(snakefile=str(CHECKOUT / "Snakefile")))
    folder.run({"chorus": values}, "--snakefile", "theirs.smk")
    assert int((folder.path / "count.txt").read_text()) > 0
    assert (folder.path / "graphs/reports/mine/planted/predicted_labels.csv").exists()
    assert not {"results", "reports"} & {path.name for path in folder.path.iterdir()}


@pytest.mark.parametrize("options", [["--profile", "slurm"], ["--profile=slurm"]], ids=" ".join)
def test_the_slurm_profile_is_the_packaged_one_unless_the_user_has_one(
    options, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    ours = str(CHECKOUT / "config/profiles/slurm")
    assert with_packaged_profile(["-n", *options]) == ["-n", "--profile", ours]
    (tmp_path / "slurm").mkdir()
    (tmp_path / "slurm/config.yaml").touch()
    assert with_packaged_profile(options) == ["--profile", "slurm"]


def test_conda_and_this_interpreter_never_share_a_key(folder):
    def keys(*options):
        listing = folder.run(study(1), "--summary", *options).output
        return set(re.findall(r"^results/\w+/\w+-(\w+)/", listing, re.M))

    here, in_conda = keys(), keys("--sdm", "conda")
    assert len(here) == len(in_conda) > 0
    assert not here & in_conda


def test_the_conda_environment_has_every_library_that_jobs_use():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    environment = yaml.safe_load((CHECKOUT / "envs/graphchorus.yaml").read_text())
    renamed = {"pytorch": "torch", "matplotlib-base": "matplotlib"}
    listed = {renamed.get(name := line.split("=")[0], name) for line in environment["dependencies"]}
    # Those serve Snakemake, and the library's conversions.
    assert needed - listed == {"snakemake", "pygments", "torch-geometric"}
    assert environment["channels"] == ["conda-forge"]
