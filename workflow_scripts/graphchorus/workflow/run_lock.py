"""Telling whether a run is alive in the working directory, and clearing up after dead ones."""

import os
import re
import socket
import time
from base64 import urlsafe_b64decode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread
from typing import TextIO

from graphchorus.common import locks
from graphchorus.common.files import UNFINISHED, remove
from graphchorus.steps.step import RESULTS
from graphchorus.workflow.stamps import KEY

BEAT, SILENCE = 10, 120
"""Seconds between a run's signs of life, and without one before it counts as dead."""
_UNFINISHED = f"{UNFINISHED}{'[0-9a-f]' * 8}-*"
LEFTOVERS = (
    f"{locks.FOLDER}/*.alive",
    f"{RESULTS}/*/*-{KEY}/**/{_UNFINISHED}",
    f"reports/**/{_UNFINISHED}",
)
_KEYED = re.compile(rf"{RESULTS}/\w+/\w+-[0-9a-f]{{16}}/")


@contextmanager
def holding() -> Iterator[None]:
    """Count as a live run. If there is no other, first clear away what killed ones left."""
    with locks.opened(locks.RUNS) as lock:
        if is_alone(lock):
            _wait_for_orphans()
            clear_leftovers()
        locks.share(lock)
        with _heartbeat():
            yield


def is_alone(lock: TextIO) -> bool:
    """Whether no run is alive. Until `lock` is closed or shared, none can start."""
    if (seized := locks.seize(lock)) is False:
        return False
    # A shared file system may keep locks for each host apart, or have none.
    for sign in locks.FOLDER.glob("*.alive"):
        known_dead = seized and sign.stem.partition("@")[2] == socket.gethostname()
        with suppress(FileNotFoundError):
            if not known_dead and time.time() - sign.stat().st_mtime < SILENCE:
                return False
    return True


def clear_leftovers() -> None:
    """Another workflow may share the folder, so Snakemake's records go only if they are ours."""
    for path in [path for pattern in LEFTOVERS for path in Path().glob(pattern)]:
        remove(path)
    for lock in [lock for lock in Path().glob(".snakemake/locks/*") if not _is_foreign(lock)]:
        remove(lock)
    for marker in list(Path().glob(".snakemake/incomplete/*")):
        with suppress(ValueError):
            if _KEYED.match(urlsafe_b64decode(marker.name).decode()):
                remove(marker)


def another_workflow_holds_locks() -> bool:
    return any(map(_is_foreign, Path().glob(".snakemake/locks/*")))


def _is_foreign(lock: Path) -> bool:
    """Whether it or its twin, for inputs or outputs, lists a file that no study would."""
    twins = lock.parent.glob(f"{lock.name.partition('.')[0]}.*")
    # A kill may have cut the last line short.
    files = [file for twin in twins for file in twin.read_text().split("\n")[:-1]]
    others = [file for file in files if not _KEYED.match(file)]
    return bool(others) and (others == files or not all(f.startswith("reports/") for f in others))


def _wait_for_orphans() -> None:
    with locks.opened(locks.JOBS) as lock:
        if locks.seize(lock) is False:
            print(
                "Jobs of a killed run are still working. This run waits for their results; "
                f"to end them instead, run `kill $(lsof -t {locks.JOBS})`.",
                flush=True,
            )
            locks.seize(lock, wait=True)


@contextmanager
def _heartbeat() -> Iterator[None]:
    sign, ended = locks.FOLDER / f"{os.getpid()}@{socket.gethostname()}.alive", Event()

    def beat() -> None:
        while not ended.wait(BEAT):
            with suppress(OSError):
                sign.touch()

    sign.touch()
    Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
        sign.unlink(missing_ok=True)
