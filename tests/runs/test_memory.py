import re
from pathlib import Path

import pytest

from graphchorus.common.files import save_text
from graphchorus.workflow.memory import machine_mb, shortage
from tests.runs.jobs import step


def test_a_job_that_cannot_fit_is_refused_with_the_remedy():
    jobs = [step("small", 1, mem_mb=7000), step("large", 1, mem_mb=20_000)]
    assert shortage(jobs[:1], 8000) is None
    assert re.search(r"8.0 GB.*\n  20.0 GB for fit: large\n.*mem_mb=", shortage(jobs, 8000))
    assert "small" not in shortage(jobs, 8000)


@pytest.mark.parametrize(
    ("line", "file"),
    [("0::/a/b", "a/memory.max"), ("4:memory:/a/b", "memory/a/b/memory.limit_in_bytes")],
    ids=["v2", "v1"],
)
def test_a_containers_limit_is_the_machines_memory(line, file):
    installed = machine_mb.__wrapped__(Path())
    save_text(Path("proc/self/cgroup"), f"5:cpu:/\n{line}\n")
    save_text(Path("sys/fs/cgroup/a/b/memory.max"), "max\n")
    assert machine_mb.__wrapped__(Path()) == installed
    save_text(Path("sys/fs/cgroup", file), "123000000\n")
    assert machine_mb.__wrapped__(Path()) == 123
