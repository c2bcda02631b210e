"""Dropping the cached results that no report stands on."""

import re
from pathlib import Path

from graphchorus.common import locks
from graphchorus.common.errors import InputError
from graphchorus.steps.step import RESULTS
from graphchorus.workflow.checksums import SEAL, sealed_in
from graphchorus.workflow.run_lock import another_workflow_holds_locks, clear_leftovers, is_alone
from graphchorus.workflow.stamps import KEY, stamps_in

OPENING = re.compile(r"^\w+ on (cpu|cuda|GPU \S+), in .*, as process \d+$", re.MULTILINE)
"""The line with which every job starts its log."""


def clean() -> str:
    """Delete them from the working directory, and say how much went."""
    with locks.opened(locks.RUNS) as runs, locks.opened(locks.JOBS) as jobs:
        if not is_alone(runs) or locks.seize(jobs) is False:
            raise InputError(
                "A run or one of its jobs is alive in this folder. Wait for it to end."
            )
        if another_workflow_holds_locks():
            raise InputError(
                "Another Snakemake workflow holds this folder. Wait for it to end or, if it was "
                "killed, run it with `--unlock`."
            )
        used = _used()
        written = [
            _written_in(path)
            for path in Path().glob(f"{RESULTS}/*/*-{KEY}")
            # Downloads stay, since fetching them again needs a network.
            if path not in used and path.parent.name != "download" and not path.is_symlink()
        ]
        size = sum(file.lstat().st_size for files in written for file in files)
        clear_leftovers()
        for files in written:
            _delete(files)
    deleted = sum(map(bool, written))
    return f"Deleted {deleted} cached results ({size / 1e6:.1f} MB) that no report stands on."


def _used() -> set[Path]:
    used: set[Path] = set()
    for folder in Path().glob("reports/*/"):
        for path, stamp in stamps_in(folder).items():
            if stamp is None:
                raise InputError(f"{path} is damaged. Run that study again, or delete the file.")
            used.update(map(Path, stamp.artifacts))
    return used


def _written_in(folder: Path) -> list[Path]:
    """The files that a job provably wrote there. A name like ours proves nothing."""
    stats, log = list(folder.glob(f"facts-{KEY}.json")), folder / "job.log"
    if not log.is_file() or not OPENING.search(log.read_text(errors="replace")):
        return stats
    records = [log, folder / "benchmark.tsv", folder / "usage.json"]
    sealed = [file for seal in folder.rglob(SEAL) for file in (*sealed_in(seal.parent), seal)]
    return [file for file in (*stats, *sealed, *records) if file.is_file()]


def _delete(files: list[Path]) -> None:
    for file in files:
        file.unlink()
    for folder in sorted({file.parent for file in files}, reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()
