"""Locks that the operating system holds for a process, and drops however that process ends."""

import fcntl
from contextlib import suppress
from pathlib import Path
from typing import TextIO

FOLDER = Path(".snakemake/graphchorus")
RUNS = FOLDER / "runs.lock"
"""Held while a run starts or claims its work, and while `clean` deletes."""
JOBS = FOLDER / "jobs.lock"
"""Shared by every live job, which may outlast its Snakemake."""


def opened(path: Path) -> TextIO:
    """A file to lock. Closing it ends the lock."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.open("a+")


def share(file: TextIO) -> None:
    with suppress(OSError):
        fcntl.flock(file, fcntl.LOCK_SH)


def seize(file: TextIO, wait: bool = False) -> bool | None:
    """Whether this process got the lock to itself; `None` on a file system without locks."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except BlockingIOError:
        return False
    except OSError:
        return None
    return True
