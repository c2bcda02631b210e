"""Dropping the cached results that no report stands on."""

import shutil
from pathlib import Path

from graphchorus import locks
from graphchorus.errors import InputError
from graphchorus.runs.holding import another_workflow_holds_locks, clear_leftovers, is_alone
from graphchorus.stages.publish import KEY, read_stamp
from graphchorus.study.jobs import RESULTS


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
        unused = [
            path
            for path in Path().glob(f"{RESULTS}/*/*-{KEY}")
            # Downloads stay, since fetching them again needs a network.
            if path.is_dir() and path not in used and path.parent.name != "download"
        ]
        size = sum(file.lstat().st_size for path in unused for file in path.rglob("*"))
        for path in unused:
            shutil.rmtree(path)
        clear_leftovers()
    return f"Deleted {len(unused)} cached results ({size / 1e6:.1f} MB) that no report stands on."


def _used() -> set[Path]:
    used: set[Path] = set()
    for path in Path().glob(f"reports/*/.*-{KEY}"):
        if (stamp := read_stamp(path)) is None:
            raise InputError(f"{path} is damaged. Run that study again, or delete the file.")
        used.update(map(Path, stamp["artifacts"]))
    return used
