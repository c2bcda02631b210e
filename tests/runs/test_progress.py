"""What the console shows while a run lasts."""

import io
import logging

import pytest
from graphchorus.runs.display import Display
from graphchorus.workflow.dag import log_of
from snakemake_interface_logger_plugins.common import LogEvent

from graphchorus.common.files import save_text
from graphchorus.common.progress import progress
from graphchorus.steps.step import with_ancestors
from graphchorus.workflow.progress import Progress
from tests.runs.jobs import by_key, job


class Clock:
    now = 0

    def __call__(self):
        return self.now


@pytest.mark.parametrize(("taken", "left"), [(20, "60 s"), (100, "4 min")])
def test_progress_is_a_share_of_expected_time_and_a_slow_machine_stretches_the_rest(taken, left):
    short, long = job("short", 20), job("long", 60)
    progress = Progress(by_key(short, long), 1, clock := Clock())
    progress.start(short)
    clock.now = taken
    progress.finish(short)
    assert progress.line() == f"25%, about {left} left | 1/2 jobs"


def test_a_running_jobs_own_line_is_shown_and_a_failure_drops_what_stands_on_it():
    member, other = job("member", 10), job("other", 30)
    ensemble = job("ensemble", 500, inputs={"scores": member / "scores.npz"})
    progress = Progress(with_ancestors([ensemble, other]), 2, Clock())
    progress.start(member)
    progress.start(other)
    progress.fail(member)
    save_text(log_of(other), "progress: epochs: 3 of 9, 20 s left\n")
    assert (
        progress.line()
        == "0%, about 30 s left | 0/1 jobs, 1 failed | other epochs: 3 of 9, 20 s left"
    )
    progress.start(member)
    assert "0/3 jobs |" in progress.line()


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
    monkeypatch.setattr("graphchorus.common.progress.monotonic", clock := Clock())
    caplog.set_level(logging.INFO, "graphchorus.common.progress")
    assert list(progress(range(3), "quick steps")) == [0, 1, 2]
    for _ in progress(range(7), "epochs"):
        clock.now += 2
    assert caplog.messages == ["epochs: 3 of 7, 8 s left", "epochs: 6 of 7, 2 s left"]
