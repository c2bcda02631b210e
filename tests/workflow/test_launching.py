"""Forked jobs: the same results, no extra imports, and no process left behind."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from graphchorus.common.files import load_json
from graphchorus.steps.keys import PACKAGE
from tests.workflow.harness import Folder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked on Linux alone")

OWNER = """
import sys
from graphchorus.launching import warm
print(warm.start(), flush=True)
sys.stdin.read()
"""
PROBE = """
import os, time
from graphchorus.common.files import save_json

runs = []

def run(work):
    runs.append(work)
    print("started", flush=True)
    time.sleep(work.settings.get("sleep", 0))
    assert not work.settings.get("fail"), "as asked"
    names = ("COLOUR", "NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS")
    save_json(work.output, {"runs": len(runs), **{name: os.environ.get(name) for name in names}})
"""


def gone(pid):
    for _ in range(1200):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "Z":
                return True
        except (FileNotFoundError, ProcessLookupError):
            return True
        time.sleep(0.05)
    return False


def parent(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[1])


class Warm:
    """A warm process, with a stand-in for the Snakemake that started it."""

    def __init__(self, folder):
        self.folder = folder
        self.owner = self._start(sys.executable, "-c", OWNER)
        self.address = self.owner.stdout.readline().strip()

    def client(self, settings, address=None, **environment):
        arguments = (address or self.address, "probe", "0", "out/probe.json")
        command = (sys.executable, "-I", "-S", PACKAGE / "launching/client.py", *arguments)
        client = self._start(*command, **environment)
        client.stdin.write(
            json.dumps({"settings": settings, "inputs": [], "files": {}, "gpus": []})
        )
        client.stdin.close()
        return client

    def sleeper(self):
        client = self.client({"sleep": 600})
        job = int(client.stdout.readline().split()[-1])
        assert client.stdout.readline() == "started\n"
        return client, job

    def _start(self, *command, **environment):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        environment = self.folder.environment | environment
        return subprocess.Popen(command, cwd=self.folder.path, env=environment, text=True, **pipes)


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("probed")).own_the_code()
    (folder.package / "stages/probe.py").write_text(PROBE)
    return folder


@pytest.fixture
def warm(probed):
    warm = Warm(probed)
    yield warm
    warm.owner.kill()
    warm.owner.wait()


def test_each_job_gets_its_own_environment_and_nothing_from_the_last(warm):
    for colour in ("red", "green", "blue"):
        assert warm.client({}, COLOUR=colour).wait() == 0
        found = load_json(warm.folder.path / "out/probe.json")
        assert (found["COLOUR"], found["runs"]) == (colour, 1)
    assert set(load_json(warm.folder.path / "out/usage.json")) == {
        "seconds",
        "wall_seconds",
        "peak_mb",
    }


def test_without_the_warm_process_a_job_runs_alone_and_only_kernels_get_its_threads(warm):
    assert warm.client({}, address="absent", OMP_NUM_THREADS="3").wait() == 0
    found = load_json(warm.folder.path / "out/probe.json")
    assert (found["NUMBA_NUM_THREADS"], found["OPENBLAS_NUM_THREADS"]) == ("3", "1")


def test_a_failed_job_fails_its_client_with_the_reason(warm):
    client = warm.client({"fail": True})
    assert client.stdout.read().endswith("AssertionError: as asked\n")
    assert client.wait() == 1


def test_a_killed_job_is_reported_as_killed(warm):
    client, job = warm.sleeper()
    os.kill(job, signal.SIGKILL)
    assert client.wait() == 128 + signal.SIGKILL


def test_a_job_ends_with_its_client(warm):
    client, job = warm.sleeper()
    client.kill()
    assert gone(job)
    assert warm.client({}).wait() == 0


def test_nothing_outlives_a_killed_run(warm):
    client, job = warm.sleeper()
    server = parent(parent(job))
    assert Path(warm.address).parent.stat().st_mode & 0o077 == 0
    warm.owner.kill()
    assert client.wait() != 0
    assert gone(job)
    assert gone(server)
    assert not Path(warm.address).parent.exists()


STUDY = {
    "datasets": {"planted": {"builtin": "planted"}},
    "methods": {"gcn": {"epochs": 3}, "deepwalk": {"walks": 1}},
    "experiments": {
        "nodes": {"task": "nodes", "methods": ["gcn", "majority"], "seeds": 2},
        "links": {
            "task": "links",
            "methods": ["resource_allocation", "deepwalk"],
            "metrics": ["auc"],
            "seeds": 1,
        },
    },
    "embeddings": False,
    "predict": False,
}
HEAVY = {"torch", "numba", "sklearn", "gensim", "matplotlib", "networkx", "snakemake"}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("forked"))
    assert "client.py" in folder.run(STUDY, "--printshellcmds", "--until", "evaluate").output
    return folder


@pytest.mark.parametrize(
    ("rule", "name", "libraries"),
    [
        ("split_labels", "planted", set()),
        ("classify_nodes", "majority", set()),
        ("score_pairs", "resource_allocation", set()),
        ("embed_nodes", "deepwalk", {"numba"}),
        ("classify_nodes", "gcn", {"torch"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_job_alone_imports_only_what_it_uses_and_writes_the_bytes_of_a_forked_one(
    finished, rule, name, libraries
):
    jobs = [
        job for job in finished.plan(STUDY).jobs.values() if (job.rule, job.name) == (rule, name)
    ]
    # The last to run was forked with the most already imported.
    job = max(jobs, key=lambda job: (finished.path / job.folder / "job.log").stat().st_mtime_ns)
    forked = sorted((finished.path / job.folder).glob("*.npz"))
    inputs = " ".join(map(str, job.inputs.values()))
    command = job.command([sys.executable, "-X", "importtime", "-m", "graphchorus.stages"])
    run = finished.execute("sh", "-c", f"{command} 0 {inputs} {name}/{forked[0].name}")

    imported = set(re.findall(r"^import time:.*\| +([\w.]+)$", run.output, re.M))
    assert imported & HEAVY == libraries
    assert not {module for module in imported if module.startswith("graphchorus.study")}
    for path in forked:
        assert (finished.path / name / path.name).read_bytes() == path.read_bytes()
