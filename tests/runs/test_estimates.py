"""Time and memory, before a run and during it."""

import io
import logging
import re
from pathlib import Path

import pytest
from snakemake_interface_logger_plugins.common import LogEvent

from graphchorus.files import save_json, save_text
from graphchorus.methods.costs import Cost
from graphchorus.progress import progress
from graphchorus.runs.display import Display
from graphchorus.runs.estimates import outline, with_refits
from graphchorus.runs.gauge import Gauge
from graphchorus.runs.lineage import log_of, path_of
from graphchorus.runs.memory import machine_mb, shortage
from graphchorus.study.jobs import Job, with_ancestors
from graphchorus.study.plan import Plan
from tests.runs.studies import STUDY


def job(name, seconds, mem_mb=500, **more):
    return Job("fit", "run_step", name, name, modules=None, cost=Cost(mem_mb, seconds), **more)


def by_key(*jobs):
    return {each.key: each for each in jobs}


class Clock:
    now = 0

    def __call__(self):
        return self.now


def test_a_methods_estimate_covers_its_members_and_only_jobs_still_to_run(monkeypatch):
    cost = Cost(mem_mb=3000, seconds=600)
    monkeypatch.setattr("graphchorus.methods.scorers.katz.Katz.scoring_cost", lambda *_: cost)
    plan = Plan(STUDY | {"predict": False})
    one = next(each for each in plan.jobs.values() if each.name == "katz")
    rows = [line.split() for line in outline(plan, by_key(one), cores=2).splitlines()]
    for method in ("katz", "chorus"):
        assert [method, "10", "min", "3.0", "GB"] in rows
    assert ["jaccard", "-"] in rows


def test_the_costliest_refit_counts_until_the_winner_is_known():
    slow, fast, choice = job("slow", 100), job("fast", 1), job("choose", 1) / "choice.json"
    refits = {each.name: {"scores": each / "scores.npz"} for each in (fast, slow)}
    predict = job("predict", 1, inputs={"choice": choice}, alternatives=refits)
    assert with_refits(by_key(choice.job, predict)) == by_key(choice.job, predict, slow)
    save_json(path_of(choice), {"winner": "fast"})
    assert with_refits(by_key(predict)) == by_key(predict, fast)


def test_a_job_that_cannot_fit_is_refused_with_the_remedy():
    jobs = [job("small", 1, mem_mb=7000), job("large", 1, mem_mb=20_000)]
    assert shortage(jobs[:1], 8000) is None
    assert re.search(r"8.0 GB.*\n  20.0 GB for fit: large\n.*mem_mb=", shortage(jobs, 8000))
    assert "small" not in shortage(jobs, 8000)


@pytest.mark.parametrize(
    ("line", "file"),
    [("0::/a/b", "a/memory.max"), ("4:memory:/a/b", "memory/a/b/memory.limit_in_bytes")],
    ids=["v2", "v1"],
)
def test_a_containers_limit_is_the_machines_memory(line, file):
    installed = machine_mb(Path())
    save_text(Path("proc/self/cgroup"), f"5:cpu:/\n{line}\n")
    save_text(Path("sys/fs/cgroup/a/b/memory.max"), "max\n")
    assert machine_mb(Path()) == installed
    save_text(Path("sys/fs/cgroup", file), "123000000\n")
    assert machine_mb(Path()) == 123


@pytest.mark.parametrize(("taken", "left"), [(20, "60 s"), (100, "4 min")])
def test_progress_is_a_share_of_expected_time_and_a_slow_machine_stretches_the_rest(taken, left):
    short, long = job("short", 20), job("long", 60)
    gauge = Gauge(by_key(short, long), 1, clock := Clock())
    gauge.start(short)
    clock.now = taken
    gauge.finish(short)
    assert gauge.line() == f"25%, about {left} left | 1/2 jobs"


def test_a_running_jobs_own_line_is_shown_and_a_failure_drops_what_stands_on_it():
    member, other = job("member", 10), job("other", 30)
    ensemble = job("ensemble", 500, inputs={"scores": member / "scores.npz"})
    gauge = Gauge(with_ancestors([ensemble, other]), 2, Clock())
    gauge.start(member)
    gauge.start(other)
    gauge.fail(member)
    save_text(log_of(other), "progress: epochs: 3 of 9, 20 s left\n")
    assert (
        gauge.line() == "0%, about 30 s left | 0/1 jobs, 1 failed | other epochs: 3 of 9, 20 s left"
    )
    gauge.start(member)
    assert "0/3 jobs |" in gauge.line()


def test_the_console_drops_job_text_and_keeps_errors():
    one, stream = job("one", 1), io.StringIO()
    display = Display(by_key(one), stream)

    def shown(**fields):
        return display.filter(logging.makeLogRecord(fields))

    assert not shown(event=LogEvent.JOB_INFO, jobid=7, log=[str(log_of(one))])
    assert shown(event=LogEvent.ERROR, msg="MissingOutputException")
    assert shown(msg="Creating conda environment")
    assert shown(event=LogEvent.JOB_ERROR, jobid=8, msg="Error in a rule that is not the plan's")
    assert not shown(event=LogEvent.JOB_ERROR, jobid=7, rule_msg="SLURM status is TIMEOUT")
    assert stream.getvalue() == f"Failed: fit: one (see {log_of(one)})\nSLURM status is TIMEOUT\n"


def test_a_loop_speaks_only_when_it_lasts(monkeypatch, caplog):
    monkeypatch.setattr("graphchorus.progress.monotonic", clock := Clock())
    caplog.set_level(logging.INFO, "graphchorus.progress")
    assert list(progress(range(3), "quick steps")) == [0, 1, 2]
    for _ in progress(range(7), "epochs"):
        clock.now += 2
    assert caplog.messages == ["epochs: 3 of 7, 8 s left", "epochs: 6 of 7, 2 s left"]
