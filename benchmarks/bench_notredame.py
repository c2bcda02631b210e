"""Run `effort: quick` on a million edges to predictions, as a user would, on two cores."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil

STUDY = "effort: quick\ndatasets: {notredame: {builtin: notredame}}\n"
MOST_MINUTES, MOST_GB = 20, 8


def resident_gb(process):
    """Of a process and all below it. Pages that they share count for each."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for each in (process, *process.children(recursive=True)):
            total += each.memory_info().rss
    return total / 1e9


def measure(folder):
    (folder / "large.yaml").write_text(STUDY)
    started, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "graphchorus", "run", "large.yaml", "--cores=2"]
    with psutil.Popen(command, cwd=folder) as run:
        while run.poll() is None:
            peak = max(peak, resident_gb(run))
            time.sleep(0.5)
    if run.returncode:
        raise subprocess.CalledProcessError(run.returncode, command)
    jobs = pd.DataFrame(json.loads(u.read_text()) for u in folder.glob("results/*/*/usage.json"))
    return {
        "wall minutes": (time.perf_counter() - started) / 60,
        "CPU minutes of the jobs": jobs["seconds"].sum() / 60,
        "GB at once": peak,
        "GB of the largest job": jobs["peak_mb"].max() / 1000,
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        found = measure(Path(folder))
    print(pd.Series(found).round(1).to_string())
    if found["wall minutes"] > MOST_MINUTES or found["GB at once"] > MOST_GB:
        sys.exit(f"Missed: the study took over {MOST_MINUTES} minutes or {MOST_GB} GB.")


if __name__ == "__main__":
    main()
