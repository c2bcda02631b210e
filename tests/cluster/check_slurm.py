"""Studies on a real SLURM. `make test-slurm` starts one, and runs this file beside it."""

import os
import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations
from pathlib import Path

import yaml

from graphchorus.steps.shards import is_shard
from graphchorus.workflow.devices import device_for
from graphchorus.workflow.jobs import CLUSTER_SECONDS, Jobs
from tests.workflow.harness import CHECKOUT, Folder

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
OWN_METHOD = """
from graphchorus.methods.classifiers.sgc import SGC

class Mine(SGC):
    steps: int = 3
"""
STALLING = """
import socket, time
from pathlib import Path
from graphchorus.methods.scorers.katz import Katz

class Stalls(Katz):
    def score(self, graph, model, pairs, context):
        if not (sign := Path("stalled")).exists():
            sign.write_text(socket.gethostname())
            time.sleep(600)
        return super().score(graph, model, pairs, context)
"""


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


def jobs_on_a_cluster(folder, study):
    plan = folder.plan(study)
    device = partial(device_for, device=study.get("device", "cpu"))
    jobs = Jobs.shared(plan.steps, plan.publications, plan.runner.store, CLUSTER_SECONDS, device)
    return jobs.of(step for step in plan.steps.values() if step not in plan.publications)


def test_a_cluster_gives_the_files_of_a_local_run_and_its_nodes_do_not_plan(tmp_path):
    experiment = NODES | {"methods": ["mine.py:Mine", "gcn"]}
    study = STUDY | {"experiments": {"nodes": experiment}, "predict": True}
    cluster, local = (
        Folder(tmp_path / "cluster", may_start_warm=False).own_the_code(),
        Folder(tmp_path / "local", may_start_warm=False),
    )
    for folder in (cluster, local):
        (folder.path / "mine.py").write_text(OWN_METHOD)
    (cluster.package / "packaged").symlink_to(CHECKOUT)
    opening = "        self.values, self.runner"
    cluster.edit("workflow/plan.py", opening, f"        open('plans', 'a').write('.')\n{opening}")
    jobs = jobs_on_a_cluster(cluster, study)

    _, records = submit(cluster, study)
    assert {key: [*map(request, each)] for key, each in records.items()} == {
        key: [expected(jobs[key])] for key in records
    }
    assert {jobs[key].last.stage for key in records} >= {"choose_method", "predict_labels"}
    assert (cluster.path / "plans").read_text() == "."
    local.run(study, cores=2)
    for file in ("metrics.csv", "planted/predicted_labels.csv"):
        assert cluster.report()[file] == local.report()[file]


def test_the_shards_of_one_graph_spread_over_the_nodes_and_gather_the_local_bytes(tmp_path):
    links = {"task": "links", "methods": ["chorus"], "metrics": "precision@20", "seeds": 1}
    methods = {"chorus": {"members": ["fastrp"], "max_links": 100, "trees": 5}}
    study = STUDY | {"methods": methods, "experiments": {"links": links | {"split": {"valid": 0}}}}
    cluster, local = (
        Folder(tmp_path / "cluster", may_start_warm=False),
        Folder(tmp_path / "local", may_start_warm=False),
    )
    local.run(study, cores=2)
    _, records = submit(cluster, study | {"shards": 3})

    steps = cluster.plan(study | {"shards": 3}).steps
    shards = [step for step in steps.values() if is_shard(step)]
    assert {step.name for step in shards} == {"candidates", "fastrp", "link_chorus"}
    assert len({records[step.key][-1]["BatchHost"] for step in shards}) == 3
    for step in (step for step in steps.values() if step.shards):
        sums = [
            (each.path / step.folder / "checksums.json").read_text() for each in (cluster, local)
        ]
        assert sums[0] == sums[1]
    assert cluster.report()["metrics.csv"] == local.report()["metrics.csv"]


def test_just_the_gpu_jobs_ask_for_a_gpu_side_by_side_and_for_more_on_a_retry(tmp_path):
    # The GPUs are pretend, so the jobs that need one fail, and are tried again.
    experiment = NODES | {"methods": ["majority", "gcn", "sgc"]}
    study, folder = (
        STUDY | {"device": "cuda", "experiments": {"nodes": experiment}},
        Folder(tmp_path, may_start_warm=False),
    )
    jobs = jobs_on_a_cluster(folder, study)
    jobs = {key: job for key, job in jobs.items() if job.last.stage == "classify_nodes"}
    site = ["--default-resources", "slurm_partition=main", "gpu_partition=gpus", "gpu_model=a100"]
    run, records = submit(folder, study, *site, "--until", "classify_nodes", check=False)
    assert run.status != 0

    on_gpus = {key for key, job in jobs.items() if job.last.gpu}
    assert len(on_gpus) == 2 < len(jobs)
    for key, job in jobs.items():
        on_gpu = key in on_gpus
        attempts = (
            [expected(job, n, "gres:gpu:a100:1") for n in (1, 2)] if on_gpu else [expected(job)]
        )
        assert [*map(request, records[key])] == attempts
        assert {record["Partition"] for record in records[key]} == {"gpus" if on_gpu else "main"}
        log = (folder.path / job.log).read_text()
        assert log.startswith(f"classify_nodes on {'cuda' if on_gpu else 'cpu'},")
    assert {key for key, each in records.items() if "TresPerJob" in each[0]} == on_gpus
    spans = [(r["SubmitTime"], r["EndTime"]) for key in on_gpus for r in records[key]]
    assert any(max(a[0], b[0]) < min(a[1], b[1]) for a, b in combinations(spans, 2))


def test_a_study_spreads_over_three_nodes_and_outlives_one(tmp_path):
    # It comes last, since the node stays dead.
    methods = ["random", "jaccard", "resource_allocation", "pagerank", "mine.py:Stalls"]
    links = {"task": "links", "methods": methods, "metrics": "auc", "seeds": 1}
    study = STUDY | {"experiments": {"links": links}}
    cluster, local = (
        Folder(tmp_path / "cluster", may_start_warm=False),
        Folder(tmp_path / "local", may_start_warm=False),
    )
    for folder in (cluster, local):
        (folder.path / "mine.py").write_text(STALLING)
    with ThreadPoolExecutor() as pool:
        running, sign = pool.submit(submit, cluster, study), cluster.path / "stalled"
        while not (running.done() or (sign.exists() and sign.read_text())):
            time.sleep(0.5)
        node = sign.read_text()
        os.kill(int(Path(os.environ["SLURM_NODES"], f"{node}.pid").read_text()), signal.SIGKILL)
        attempts = running.result()[1].values()

    assert {record["BatchHost"] for own in attempts for record in own} == {
        "node1",
        "node2",
        "node3",
    }
    lost = [own for own in attempts if own[0]["JobState"] == "NODE_FAIL"]
    assert {(own[0]["BatchHost"], own[-1]["JobState"]) for own in lost} == {(node, "COMPLETED")}
    (local.path / "stalled").touch()
    local.run(study, cores=2)
    assert cluster.report()["metrics.csv"] == local.report()["metrics.csv"]
