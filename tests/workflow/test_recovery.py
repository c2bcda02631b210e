"""After each fault, the same command ends as an undisturbed run does."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
import yaml

from graphchorus.workflow.memory import machine_mb
from tests.workflow.harness import CHECKOUT, Folder

FRAGILE = '''
import os
import time
from pathlib import Path

from graphchorus.methods.base import LinkScorer
from graphchorus.methods.costs import Cost


class Fragile(LinkScorer):
    """Waits or dies, if the working directory has a file that says so."""

    def scoring_cost(self, *_):
        # A long job has a process of its own, which outlives Snakemake.
        return Cost(mem_mb=300, seconds=100)

    def score(self, graph, model, pairs, context):
        with open("calls", "a") as calls:
            calls.write(".")
        while Path("wait").exists():
            Path("waiting").touch()
            time.sleep(0.05)
        if Path("die").exists():
            os.kill(os.getpid(), 9)
        return graph.degrees[pairs].sum(axis=1) + context.rng.random(len(pairs))
'''
LINKS = {"task": "links", "metrics": "auc", "split": {"test": 0.3, "valid": 0}, "seeds": 1}
STUDY = {
    "predict": False,
    "datasets": {"lesmis": {"builtin": "lesmis"}},
    "methods": {"fragile": {"method": "fragile.py:Fragile"}},
    "experiments": {"links": LINKS | {"methods": ["fragile", "preferential_attachment"]}},
}
RUN = ("run", "study.yaml")
BARE = [sys.executable, "-m", "snakemake", "-s", CHECKOUT / "Snakefile", "--cores", "all"]


def with_the_study(folder):
    (folder.path / "fragile.py").write_text(FRAGILE)
    (folder.path / "study.yaml").write_text(yaml.safe_dump(STUDY))
    return folder


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = with_the_study(Folder(tmp_path_factory.mktemp("undisturbed")))
    folder.first = folder.command(*RUN)
    return folder


@pytest.fixture
def folder(folder):
    return with_the_study(folder)


def assert_undisturbed(folder, undisturbed):
    report, expected = folder.report(), undisturbed.report()
    assert report.keys() == expected.keys()
    assert report["metrics.csv"] == expected["metrics.csv"]
    assert b"PARTIAL" not in report["summary.md"]
    assert not any(folder.path.rglob(".unfinished-*"))


def assert_recovers(folder, undisturbed):
    run = folder.command(*RUN)
    assert_undisturbed(folder, undisturbed)
    return run


@contextmanager
def started(folder, *command):
    with subprocess.Popen(
        command, cwd=folder.path, env=folder.environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            (folder.path / "wait").unlink(missing_ok=True)


def test_the_console_has_the_estimate_and_the_results_and_no_text_for_each_job(undisturbed):
    output = undisturbed.first.output
    marks = [
        output.index(mark) for mark in ("fragile", "In all", "Verdict", "| method", "index.html")
    ]
    assert marks == sorted(marks)
    assert "Job " not in output
    assert "results/" not in output


def test_a_job_that_needs_most_of_the_memory_takes_all_the_cores(folder):
    (folder.path / "fragile.py").write_text(FRAGILE.replace("300", str(machine_mb() // 2)))
    output = folder.run(STUDY, "--dry-run", "--printshellcmds", cores=3).output
    threads = dict(re.findall(r"exec > results/\w+/(\w+)-.* (\d+)$", output, re.M))
    assert (threads["Fragile"], threads["preferential_attachment"]) == ("3", "1")


def test_ctrl_c_leaves_no_partial_report_and_the_next_run_finishes(folder, undisturbed):
    (folder.path / "wait").touch()
    with started(folder, "setsid", *BARE, "--configfile", "study.yaml") as run:
        while not (folder.path / "waiting").exists():
            assert run.poll() is None
            time.sleep(0.05)
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait() != 0
    assert not (folder.path / "reports/study/summary.md").exists()
    assert_recovers(folder, undisturbed)


def test_a_live_run_keeps_its_folder_and_a_killed_ones_last_job_is_kept(folder, undisturbed):
    (folder.path / "wait").touch()
    with started(folder, *BARE, "--configfile", "study.yaml") as first:
        while not (folder.path / "waiting").exists():
            assert first.poll() is None
            time.sleep(0.05)
        refused = folder.command(*RUN, check=False)
        assert refused.status != 0
        assert "Another run is alive" in refused.output

        first.kill()
        first.wait()
        with started(folder, sys.executable, "-m", "graphchorus", *RUN) as second:
            assert "waits for their results" in second.stdout.readline()
            (folder.path / "wait").unlink()
            assert "reports/study/" in second.communicate()[0]
    assert second.returncode == 0
    assert_undisturbed(folder, undisturbed)
    assert (folder.path / "calls").read_text() == "."


def test_a_killed_method_leaves_a_partial_report_until_the_next_run(folder, undisturbed):
    (folder.path / "die").touch()
    run = folder.execute(*BARE, "--configfile", "study.yaml", check=False)
    assert run.status != 0
    assert set(folder.metrics()["method"]) == {"preferential_attachment"}
    log = str(next(folder.path.glob("results/*/Fragile-*/job.log")).relative_to(folder.path))
    pages = [
        folder.report()[name].decode().replace("\\", "") for name in ("summary.md", "index.html")
    ]
    for text in (run.output, *pages):
        assert all(mention in text for mention in ("PARTIAL", "killed", log)), text
    (folder.path / "die").unlink()
    assert_recovers(folder, undisturbed)


def test_damaged_artifacts_are_named_and_computed_again(folder, undisturbed):
    undisturbed.copy(folder.path)
    names = ("score_pairs/Fragile-*/scores.npz", "evaluate/*/metrics.json")
    sound = {path: path.read_bytes() for n in names for path in folder.path.glob(f"results/{n}")}
    for path, data in sound.items():
        path.write_bytes(data[: len(data) // 2])
    run = assert_recovers(folder, undisturbed)
    for path, data in sound.items():
        assert f"{path.relative_to(folder.path)} is damaged" in run.output
        assert path.read_bytes() == data
    assert ("score_pairs", "preferential_attachment") not in run.jobs


def test_a_full_disk_is_named_and_the_run_finishes_once_there_is_room(folder, undisturbed):
    run = shlex.join([sys.executable, "-m", "graphchorus", *RUN])
    (folder.path / "small").mkdir()
    # The small disk is this command's own, in a mount namespace that ends with it.
    mount = "mount -t tmpfs -o size=200k small small"
    if folder.execute("sh", "-c", f"unshare -rm {mount}", check=False).status == 0:
        # Snakemake's own log lies elsewhere: if it is what fills the disk, closing it can raise.
        log = "mkdir -p ../log .snakemake; ln -s ../../log .snakemake/log"
        back = "rm .snakemake/log; cp -a . .."
        script = (
            f"{mount}; cp study.yaml fragile.py small; cd small; {log}; ! {run} && {{ {back}; }}"
        )
        output = folder.execute("unshare", "-rm", "sh", "-ec", script).output
        assert "The disk is full" in output or "No space left" in output
    else:
        output = folder.execute("sh", "-c", f"ulimit -f 16; ! {run}").output
        assert "File too large" in output
    assert "Traceback" not in output
    assert any(folder.path.glob("results/*/*/checksums.json"))
    assert_recovers(folder, undisturbed)


def test_a_job_too_large_for_the_memory_is_refused_before_any_runs(folder):
    run = folder.command(*RUN, "--resources", "mem_mb=50", check=False)
    assert run.status != 0
    assert "GB for score pairs: Fragile" in run.output
    assert run.jobs == []


def test_a_cut_download_leaves_nothing_and_is_fetched_again(folder, mirror):
    if not (source := Path(mirror, "seal/USAir.mat")).exists():
        pytest.skip("needs GRAPHCHORUS_MIRROR to be a folder")

    class Cutting(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(source.stat().st_size))
            self.end_headers()
            self.wfile.write(source.read_bytes()[: server.cut])

    usair = STUDY | {"datasets": {"usair": {"builtin": "usair"}}}
    (folder.path / "study.yaml").write_text(yaml.safe_dump(usair))
    with HTTPServer(("127.0.0.1", 0), Cutting) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        folder.environment |= {"GRAPHCHORUS_MIRROR": address, "no_proxy": "127.0.0.1"}
        server.cut = 1000
        assert "broke off" in folder.command(*RUN, check=False).output
        assert [path.name for path in folder.path.glob("results/download/*/*")] == ["job.log"]
        server.cut = None
        folder.command(*RUN)
        server.shutdown()
    assert (
        next(folder.path.glob("results/download/*/files/seal/*")).read_bytes()
        == source.read_bytes()
    )
    assert folder.metrics()["value"].min() > 0.8
