"""Which runs are alive in the working directory, what each is making, and what dead ones left."""

import os
import socket
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from graphchorus.common import locks
from graphchorus.common.errors import InputError
from graphchorus.common.files import UNFINISHED, remove
from graphchorus.steps.step import RESULTS
from graphchorus.workflow.stamps import KEY

BEAT, SILENCE = 10, 120
"""Seconds between a run's signs of life, and without one before it counts as dead."""
_UNFINISHED = f"{UNFINISHED}{'[0-9a-f]' * 8}-*"
LEFTOVERS = (
    f"{locks.FOLDER}/*@*.alive",
    f"{locks.FOLDER}/*@*.zip",
    f"{RESULTS}/*/*-{KEY}/{_UNFINISHED}",
    f"reports/**/{_UNFINISHED}",
)


@contextmanager
def alive(tidies: bool) -> Iterator[Path]:
    """Count as a live run, by the file that this gives. A lone run may first tidy up."""
    sign, ended = locks.FOLDER / f"{os.getpid()}@{socket.gethostname()}.alive", Event()

    def beat() -> None:
        while not ended.wait(BEAT):
            with suppress(OSError):
                os.utime(sign)

    with undisturbed():
        if tidies and not live_runs():
            _wait_for_orphans()
            clear_leftovers()
        locks.share(held := locks.opened(sign))
    Thread(target=beat, daemon=True).start()
    try:
        yield sign
    finally:
        ended.set()
        sign.unlink(missing_ok=True)
        held.close()


def claim(sign: Path, work: Collection[str]) -> None:
    """Record what this run will write, unless another live one is writing some of it."""
    with undisturbed():
        for other in set(live_runs()) - {sign}:
            with suppress(FileNotFoundError):
                if not set(work).isdisjoint(other.read_text().splitlines()):
                    raise InputError(
                        "Another run is alive in this folder, and is making files that this one "
                        f"needs. Wait for it to end, or for {SILENCE} s if it died on another host."
                    )
        sign.write_text("\n".join(work))


@contextmanager
def undisturbed() -> Iterator[None]:
    """Keep other runs from starting or claiming meanwhile."""
    with locks.opened(locks.RUNS) as lock:
        locks.seize(lock, wait=True)
        yield


def live_runs() -> list[Path]:
    return list(filter(_is_alive, locks.FOLDER.glob("*@*.alive")))


def clear_leftovers() -> None:
    for path in [path for pattern in LEFTOVERS for path in Path().glob(pattern)]:
        remove(path)


def _is_alive(sign: Path) -> bool:
    try:
        with sign.open("r+") as file:
            seized = locks.seize(file)
        # A shared file system may keep locks for each host apart, or have none.
        known_dead = seized and sign.stem.partition("@")[2] == socket.gethostname()
        return seized is False or (not known_dead and time.time() - sign.stat().st_mtime < SILENCE)
    except FileNotFoundError:
        return False


def _wait_for_orphans() -> None:
    with locks.opened(locks.JOBS) as lock:
        if locks.seize(lock) is False:
            print(
                "Jobs of a killed run are still working. This run waits for their results; "
                f"to end them instead, run `kill $(lsof -t {locks.JOBS})`.",
                flush=True,
            )
            locks.seize(lock, wait=True)
