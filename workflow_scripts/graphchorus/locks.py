"""Locks that the operating system holds for a process, and drops however that process ends."""

import fcntl
from pathlib import Path
from typing import TextIO

RUNS = Path(".snakemake/graphchorus/runs.lock")
"""Shared by every live Snakemake in a working directory."""
JOBS = Path(".snakemake/graphchorus/jobs.lock")
"""Shared by every live job, which may outlast its Snakemake."""


def opened(path: Path) -> TextIO:
    """A file to lock. Closing it ends the lock."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("a+")


def share(file: TextIO) -> None:
    _lock(file, fcntl.LOCK_SH)


def seize(file: TextIO, wait: bool = False) -> bool:
    """Take the lock for this process alone, and say whether that worked."""
    return _lock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))


def _lock(file: TextIO, operation: int) -> bool:
    try:
        fcntl.flock(file, operation)
    except OSError:
        # Either another process has it, or the file system has no locks: nobody is known dead.
        return False
    return True
