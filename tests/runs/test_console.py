"""How failures are told at the end of a run."""

from pathlib import Path

import numpy as np
import pytest

from graphchorus.common.files import save_text
from graphchorus.workflow import run_job
from graphchorus.workflow.failures import Failure, paragraphs
from tests.runs.jobs import step


def test_a_refused_allocation_is_named_as_a_lack_of_memory(monkeypatch):
    monkeypatch.setattr(run_job, "limit_threads", lambda threads: None)
    monkeypatch.setattr(run_job, "_run", lambda *_: np.empty(2**58))
    monkeypatch.setattr("graphchorus.common.progress.LOG.handlers", [])
    with pytest.raises(SystemExit) as stop:
        run_job.main("plan.zip", "key", "1", "0", "1")
    save_text(log := Path("job.log"), stop.value.code)
    assert Failure(step("a", 1), log).cause.startswith("Out of memory: Unable to allocate")


def test_steps_that_failed_alike_are_told_once():
    failures = [Failure(step("katz", k), Path(f"{k}.log")) for k in range(4)]
    for failure, why in zip(failures, "AAAB", strict=True):
        save_text(failure.log, f"failed: {why}\n")
    told = {text.splitlines()[1].strip(): text for text in paragraphs(failures)}
    assert told.keys() == {"A", "B"}
    assert "and 2 more" in told["A"]
    assert "3.log" in told["B"]
