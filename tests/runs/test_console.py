"""How failures are told at the end of a run."""

import numpy as np
import pytest
from graphchorus.stages.performing import perform
from graphchorus.workflow.dag import jobs_to_publish, log_of

from graphchorus.common.files import save_text
from graphchorus.workflow.console import cause, failures
from graphchorus.workflow.plan import Plan
from tests.runs.studies import STUDY
from tests.workflow.direct import work_of


def test_a_refused_allocation_is_named_as_a_lack_of_memory(monkeypatch):
    monkeypatch.setattr("graphchorus.stages.import_builtin.run", lambda _: np.empty(2**58))
    job, outputs = next(jobs_to_publish(Plan(STUDY)))
    with pytest.raises(SystemExit) as stop:
        perform(job.stage, work_of(job, outputs), outputs)
    save_text(log_of(job), stop.value.code)
    assert cause(job).startswith("Out of memory: Unable to allocate")


def test_jobs_that_failed_alike_are_told_once():
    jobs = [job for job in Plan(STUDY).jobs.values() if job.name == "katz"][:4]
    for job, why in zip(jobs, "AAAB", strict=True):
        save_text(log_of(job), f"failed: {why}\n")
    told = {text.splitlines()[1].strip(): text for text in failures(jobs)}
    assert told.keys() == {"A", "B"}
    assert "and 2 more" in told["A"]
    assert str(log_of(jobs[3])) in told["B"]
