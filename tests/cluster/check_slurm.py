"""Studies on a real SLURM. `make test-slurm` starts one, and runs this file beside it."""

import re
import subprocess
from itertools import combinations

import yaml

from tests.workflow.harness import Folder

# This cluster keeps no accounts, and may be asked often.
OPTIONS = (
    "--profile=slurm",
    "--slurm-status-command=squeue",
    "--slurm-init-seconds-before-status-checks=1",
    "--seconds-between-status-checks=1",
)
NODES = {"task": "nodes", "datasets": ["planted"], "methods": ["majority", "gcn"], "seeds": 2}
STUDY = {
    "datasets": {"planted": {"builtin": "planted"}},
    "experiments": {"nodes": NODES},
    "embeddings": False,
    "predict": False,
}


def submit(folder, study, *options, check=True):
    """Run a study as a user would; return SLURM's records by key, in the order of submission."""
    (folder.path / "study.yaml").write_text(yaml.safe_dump(study))
    run = folder.command("run", "study.yaml", *OPTIONS, *options, check=check)
    listing = subprocess.check_output(["scontrol", "--oneliner", "show", "job"], text=True)
    records = {}
    for line in listing.splitlines():
        record = dict(re.findall(r"(\S+?)=(\S*)", line))
        if record["WorkDir"] == str(folder.path):
            records.setdefault(re.search("[0-9a-f]{16}", record["Comment"])[0], []).append(record)
    return run, {key: sorted(each, key=lambda r: int(r["JobId"])) for key, each in records.items()}


def request(record):
    hours, minutes, _ = map(int, record["TimeLimit"].split(":"))
    memory = float(record["MinMemoryNode"][:-1]) * {"M": 1, "G": 1024}[record["MinMemoryNode"][-1]]
    return int(record["NumCPUs"]), memory, 60 * hours + minutes, record.get("TresPerJob")


def expected(job, attempt=1, gpus=None):
    cost = job.cost
    return cost.threads, cost.requested_mb * attempt, cost.requested_minutes * attempt, gpus


def test_a_cluster_gives_the_metrics_of_a_local_run_and_gets_only_the_larger_jobs(tmp_path):
    study = STUDY | {"methods": {"gcn": {"epochs": 2000, "patience": 2000}}}
    cluster, local = Folder(tmp_path / "cluster"), Folder(tmp_path / "local")
    jobs = cluster.plan(study).jobs
    bar = int(min(job.cost.seconds for job in jobs.values() if job.name == "gcn"))
    larger = {key: job for key, job in jobs.items() if job.cost.seconds >= bar}
    larger = {key: job for key, job in larger.items() if job.stage != "publish"}
    assert 0 < len(larger) < len(jobs) / 2

    _, records = submit(cluster, study, "--resources", f"login_seconds={bar}")
    requests = {key: [*map(request, each)] for key, each in records.items()}
    assert requests == {key: [expected(job)] for key, job in larger.items()}
    local.run(study, cores=2)
    assert cluster.report()["metrics.csv"] == local.report()["metrics.csv"]


def test_just_the_gpu_jobs_ask_for_a_gpu_side_by_side_and_for_more_on_a_retry(tmp_path):
    # The GPUs are pretend, so the jobs that need one fail, and are tried again.
    study, folder = STUDY | {"device": "cuda"}, Folder(tmp_path)
    jobs = {key: job for key, job in folder.plan(study).jobs.items() if job.stage == "run_step"}
    options = ("--resources", "login_seconds=0", "--until", "classify_nodes")
    run, records = submit(folder, study, *options, check=False)
    assert run.status != 0

    on_gpus = {key for key, job in jobs.items() if job.gpu}
    assert len(on_gpus) == 2 < len(jobs)
    for key, job in jobs.items():
        attempts = [expected(job, n, "gres:gpu:1") for n in (1, 2)] if job.gpu else [expected(job)]
        assert [*map(request, records[key])] == attempts
        log = (folder.path / job.folder / "job.log").read_text()
        assert log.startswith(f"run_step on {'cuda' if job.gpu else 'cpu'},")
    assert {key for key, each in records.items() if "TresPerJob" in each[0]} == on_gpus
    spans = [(r["SubmitTime"], r["EndTime"]) for key in on_gpus for r in records[key]]
    assert any(max(a[0], b[0]) < min(a[1], b[1]) for a, b in combinations(spans, 2))
