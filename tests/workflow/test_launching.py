"""Forked jobs: the same results, no extra imports, and no process left behind."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from graphchorus.common.files import load_json
from graphchorus.steps.encoding import encode
from graphchorus.workflow import fork_client
from graphchorus.workflow.saved_plan import JobSpec, save_plan
from tests.workflow.harness import CHECKOUT, Folder
from tests.workflow.probe import Probe

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked on Linux alone")

OWNER = """
import sys
from graphchorus.workflow import fork_server
print(fork_server.start(["wave"]), flush=True)
sys.stdin.read()
"""


def saved(folder, step):
    """The arguments with which a job runs this step alone, without a GPU."""
    work = {"root": ".", "stage": step.stage, "steps": [encode(step)], "sources": {}}
    save_plan(folder.path / "plan.zip", [(JobSpec(step.key, "", step.cost, 0, []), work)])
    return "plan.zip", step.key, "8", "0"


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

    def client(self, settings, address=None, threads=1, **environment):
        self.step = Probe(name="probe", **settings)
        arguments = (address or self.address, *saved(self.folder, self.step), str(threads))
        return self._start(
            sys.executable, "-I", "-S", fork_client.__file__, *arguments, **environment
        )

    def read(self, file):
        return load_json(self.folder.path / self.step.folder / file)

    def sleeper(self):
        client = self.client({"sleep": 600})
        job = int(client.stdout.readline().split()[-1])
        assert "started\n" in iter(client.stdout.readline, "")
        return client, job

    def _start(self, *command, **environment):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        environment = self.folder.environment | environment
        return subprocess.Popen(command, cwd=self.folder.path, env=environment, text=True, **pipes)


@pytest.fixture
def warm(folder):
    folder.prefer(CHECKOUT)
    warm = Warm(folder)
    yield warm
    warm.owner.kill()
    warm.owner.wait()


def test_each_job_gets_its_own_environment_and_nothing_from_the_last(warm):
    for colour in ("red", "green", "blue"):
        assert warm.client({}, COLOUR=colour).wait() == 0
        found = warm.read("probe.json")
        assert (found["COLOUR"], found["runs"]) == (colour, 1)
    assert set(warm.read("usage.json")) == {
        "seconds",
        "wall_seconds",
        "peak_mb",
    }


def test_a_module_is_warm_if_it_was_expected_or_two_jobs_imported_it(warm):
    found = []
    for module in ("wave", "sched", "sched", "sched"):
        assert warm.client({"module": module}).wait() == 0
        found.append(warm.read("probe.json")["warm"])
    assert found == [True, False, False, True]


def test_without_the_warm_process_a_job_runs_alone_and_only_kernels_get_its_threads(warm):
    assert warm.client({}, address="absent", threads=3).wait() == 0
    found = warm.read("probe.json")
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
    folder = Folder(tmp_path_factory.mktemp("forked"), may_start_warm=False)
    assert "client.py" in folder.run(STUDY, "--printshellcmds", "--until", "evaluate").output
    return folder


@pytest.mark.parametrize(
    ("rule", "name", "libraries"),
    [
        ("split_labels", "planted", set()),
        ("classify_nodes", "majority", set()),
        ("score_pairs", "resource_allocation", {"numba"}),
        ("embed_nodes", "deepwalk", {"numba"}),
        ("classify_nodes", "gcn", {"torch"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_job_alone_imports_only_what_it_uses_and_writes_the_bytes_of_a_forked_one(
    finished, rule, name, libraries
):
    steps = finished.plan(STUDY).steps.values()
    # The last to run was forked with the most already imported.
    step = max(
        (step for step in steps if (step.stage, step.name) == (rule, name)),
        key=lambda step: (finished.path / step.folder / "usage.json").stat().st_mtime_ns,
    )
    forked = {path: path.read_bytes() for path in (finished.path / step.folder).glob("*.npz")}
    for path in forked:
        path.unlink()
    alone = (sys.executable, "-X", "importtime", "-m", fork_client.RUN_JOB)
    run = finished.execute(*alone, *saved(finished, step), "1")

    imported = set(re.findall(r"^import time:.*\| +([\w.]+)$", run.output, re.M))
    assert imported & HEAVY == libraries
    assert not imported & {"graphchorus.workflow.plan", "graphchorus.methods.registry"}
    assert {path: path.read_bytes() for path in forked} == forked != {}
