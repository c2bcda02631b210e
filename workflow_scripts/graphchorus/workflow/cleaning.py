"""Dropping the cached results that no report stands on."""

from pathlib import Path

from graphchorus.common import locks
from graphchorus.common.errors import InputError
from graphchorus.steps.checksums import CHECKSUMS, is_intact, read_checksums
from graphchorus.steps.step import RESULTS
from graphchorus.steps.stores import USAGE
from graphchorus.workflow.job_log import LOG, OPENING, log_lines
from graphchorus.workflow.run_lock import clear_leftovers, live_runs, undisturbed
from graphchorus.workflow.stamps import KEY, stamps_in


def clean() -> str:
    """Delete them from the working directory, and say how much went."""
    with undisturbed(), locks.opened(locks.JOBS) as jobs:
        if live_runs() or locks.seize(jobs) is False:
            raise InputError(
                "A run or one of its jobs is alive in this folder. Wait for it to end."
            )
        if any(Path().glob(".snakemake/locks/*")):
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
    """The files that a step provably wrote there. A name like ours proves nothing."""
    digests, records = read_checksums(folder), [CHECKSUMS, USAGE]
    openings = filter(None, map(OPENING.match, log_lines(folder / LOG)))
    if any(opening[1] == folder.parent.name for opening in openings):
        records += [LOG, "benchmark.tsv"]
    elif digests is None:
        return []
    inside = {path for path in folder.rglob("*") if path.is_file()}
    outputs = [p for p, digest in (digests or {}).items() if p in inside and is_intact(p, digest)]
    return [*outputs, *inside.intersection(folder / name for name in records)]


def _delete(files: list[Path]) -> None:
    for file in files:
        file.unlink()
    for folder in sorted({file.parent for file in files}, reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()
