"""Kill a study 20 times at seeded random moments, and count the finished jobs that run again."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
import yaml

KILLS, VICTIMS = 20, ("Snakemake", "Snakemake and its jobs", "a job")
METHODS = ["chorus", "jaccard", "katz", "spectral"]
STUDY = {
    "datasets": {"lesmis": {"builtin": "lesmis"}},
    "methods": {"chorus": {"members": METHODS[1:]}},
    "experiments": {"links": {"task": "links", "methods": METHODS, "metrics": "auc", "seeds": 2}},
}


def start(folder):
    folder.mkdir(exist_ok=True)
    (folder / "study.yaml").write_text(yaml.safe_dump(STUDY))
    command = [sys.executable, "-m", "graphchorus", "run", "study.yaml", "--cores=2"]
    with (folder / "console.txt").open("a") as log:
        return subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, start_new_session=True)


def finish_times(folder):
    """When each finished job finished. A job that runs again writes new checksums."""
    found = {}
    for path in folder.glob("results/*/*/checksums.json"):
        with suppress(FileNotFoundError):
            found[path] = path.stat().st_mtime_ns
    return found


def working(folder, since):
    """The process ids of the jobs that began after `since` and have not finished."""
    for log in folder.glob("results/*/*/job.log"):
        with suppress(FileNotFoundError, ValueError):
            if log.stat().st_mtime > since and not log.with_name("checksums.json").exists():
                (first,) = log.read_text().splitlines()
                yield int(first.rpartition(" ")[2])


def disturb(folder, victim, jobs_first, delay):
    """Start the run, and kill a moment after some more jobs have finished."""
    since, goal = time.time(), len(finish_times(folder)) + jobs_first
    run = start(folder)
    while len(finish_times(folder)) < goal and run.poll() is None:
        time.sleep(0.02)
    time.sleep(delay)
    while victim == "a job" and run.poll() is None:
        with suppress(StopIteration, ProcessLookupError):
            os.kill(next(working(folder, since)), signal.SIGKILL)
            break
    assert run.poll() is None, "The study ended before the last kill."
    if victim == "a job":
        # Left alone, the run would finish nearly all the rest, and leave no room for more kills.
        run.terminate()
    else:
        (os.kill if victim == "Snakemake" else os.killpg)(run.pid, signal.SIGKILL)
    run.wait()


def main():
    with tempfile.TemporaryDirectory() as temporary:
        calm, troubled = Path(temporary, "calm"), Path(temporary, "troubled")
        assert start(calm).wait() == 0
        rng, finished, victims = np.random.default_rng(0), {}, Counter()
        for _ in range(KILLS):
            victims[victim := str(rng.choice(VICTIMS))] += 1
            disturb(troubled, victim, rng.integers(0, 5), rng.uniform(0, 0.3))
            finished = finish_times(troubled) | finished
        status, final = start(troubled).wait(), finish_times(troubled)
        lost = [path.parent.name for path, when in finished.items() if final.get(path) != when]
        same = len({(f / "reports/study/metrics.csv").read_bytes() for f in (calm, troubled)}) == 1
        litter = list(troubled.rglob(".unfinished-*"))

    print(f"Killed {', '.join(f'{victim} {n} times' for victim, n in victims.items())}.")
    print(f"{len(finished)} of {len(final)} jobs had finished by the last kill; run again: {lost}")
    print(f"Last exit status: {status}; same metrics.csv: {same}; unfinished files: {len(litter)}")
    sys.exit(bool(status or lost or litter or not same))


if __name__ == "__main__":
    main()
