"""What a run says at its end: its results, or why its jobs failed."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from graphchorus.common.errors import FULL_DISK
from graphchorus.stages.performing import FAILED
from graphchorus.steps.step import Job
from graphchorus.workflow.dag import log_of

PLACES = {
    "index.html": "the whole report, for a browser",
    "summary.md": "this text, with the data and the protocol",
    "metrics.csv": "every score of every seed",
    "figures/": "a comparison of the methods in each experiment",
    "*/predicted_*": "likely missing links and labels, by name",
    "*/embeddings/": "vectors by node id",
}


def headline(report_folder: Path) -> str:
    """The summary's verdict and tables, and where the files are."""
    summary = (report_folder / "summary.md").read_text(encoding="utf-8")
    opening = summary.partition("\n")[2].partition("\n## Data\n")[0]
    found = [
        f"  {report_folder}/{place:15}{meaning}"
        for place, meaning in PLACES.items()
        if any(report_folder.glob(place.rstrip("/")))
    ]
    return "\n".join([opening, "The files:", *found, ""])


def failures(jobs: Iterable[Job]) -> Iterator[str]:
    """A paragraph for each, but one for all those of a method that failed alike."""
    alike = defaultdict(list)
    for job in sorted(jobs, key=lambda job: job.title):
        alike[job.name, cause(job)].append(job)
    for (_, why), (first, *others) in alike.items():
        more = f" (and {len(others)} more alike)" * bool(others)
        yield f"Error in {first.title}{more}\n  {why}\n  The log is {log_of(first)}\n"


def cause(job: Job) -> str:
    """A failed job's last words."""
    said = [line.removeprefix(FAILED) for line in log_lines(job) if line.startswith(FAILED)]
    if said:
        return said[-1]
    if disk_is_full():
        return FULL_DISK
    return "It ended without saying why: it may have been killed for lack of memory or time."


def log_lines(job: Job) -> list[str]:
    try:
        return log_of(job).read_text(errors="replace").splitlines()
    except FileNotFoundError:
        return []


def disk_is_full() -> bool:
    return shutil.disk_usage(".").free < 100_000
