"""What the console shows while a run lasts."""

import logging
from types import SimpleNamespace

import pytest
from snakemake_interface_logger_plugins.common import LogEvent

from graphchorus.common.files import save_text
from graphchorus.common.progress import progress
from graphchorus.steps.stores import MemoryStore
from graphchorus.workflow.display import LogHandler
from graphchorus.workflow.progress import Progress
from tests.runs.jobs import jobs_of, step


def following(*steps, cores):
    jobs = jobs_of(*steps)
    run = Progress(jobs, jobs.values(), MemoryStore(), cores, clock := Clock())
    return run, clock, *(jobs[each.key] for each in steps)


class Clock:
    now = 0

    def __call__(self):
        return self.now


@pytest.mark.parametrize(("taken", "left"), [(20, "60 s"), (100, "4 min")])
def test_progress_is_a_share_of_expected_time_and_a_slow_machine_stretches_the_rest(taken, left):
    run, clock, short, _ = following(step("short", 20), step("long", 60), cores=1)
    run.start(short)
    clock.now = taken
    run.finish(short)
    assert run.line() == f"25%, about {left} left | 1/2 jobs"


def test_a_running_jobs_own_line_is_shown_and_a_failure_drops_what_stands_on_it():
    first = step("member", 10)
    steps = first, step("other", 30), step("ensemble", 500, reads=first.result)
    run, _, member, other, _ = following(*steps, cores=2)
    run.start(member)
    run.start(other)
    run.fail(member)
    save_text(other.log, "progress: epochs: 3 of 9, 20 s left\n")
    assert (
        run.line() == "0%, about 30 s left | 0/1 jobs, 1 failed | other epochs: 3 of 9, 20 s left"
    )
    run.start(member)
    assert "0/3 jobs |" in run.line()


def test_the_console_drops_job_text_and_keeps_errors(capsys, monkeypatch):
    monkeypatch.setattr(LogHandler, "current", None)
    off = ("verbose", "printshellcmds", "show_failed_logs", "stdout", "dryrun")
    handler = LogHandler(SimpleNamespace(quiet={"host"}, **dict.fromkeys(off, False)), None)
    run, _, one = following(step("one", 1), cores=1)

    def shown(levelno, **fields):
        handler.emit(logging.makeLogRecord(fields | {"levelno": levelno}))
        return capsys.readouterr().err

    assert shown(logging.INFO, msg="Creating conda environment")
    assert not shown(logging.INFO, msg="Building DAG of jobs...")
    handler.follow(run)
    assert not shown(logging.INFO, event=LogEvent.JOB_INFO, jobid=7, log=[str(one.log)])
    assert shown(logging.ERROR, event=LogEvent.ERROR, msg="MissingOutputException")
    assert shown(logging.ERROR, event=LogEvent.JOB_ERROR, jobid=8, msg="Error in another rule")
    failure = shown(logging.ERROR, event=LogEvent.JOB_ERROR, jobid=7, rule_msg="SLURM: TIMEOUT")
    assert failure == f"Failed: fit: one (see {one.log})\nSLURM: TIMEOUT\n"


def test_a_loop_speaks_only_when_it_lasts(monkeypatch, caplog):
    monkeypatch.setattr("graphchorus.common.progress.monotonic", clock := Clock())
    caplog.set_level(logging.INFO, "graphchorus.common.progress")
    assert list(progress(range(3), "quick steps")) == [0, 1, 2]
    for _ in progress(range(7), "epochs"):
        clock.now += 2
    assert caplog.messages == ["epochs: 3 of 7, 8 s left", "epochs: 6 of 7, 2 s left"]
