"""What the workflow itself costs: starting jobs, planning, and finding nothing to do."""

import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from graphchorus.common.files import load_json
from graphchorus.workflow.loading import study_values

MOST_FOR_NOTHING, MOST_FOR_PLANNING, MANY_SEEDS = 5, 10, 12


def timed(folder, *arguments):
    """The CPU and wall seconds of `graphchorus run`, and what it printed."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [sys.executable, "-m", "graphchorus", "run", *arguments]
    done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return cpu, time.perf_counter() - started, done.stdout + done.stderr


def report_default_study(folder):
    cpu, wall, _ = timed(folder)
    jobs = len([*folder.glob("results/*/*/job.log")])
    steps = [load_json(path)["seconds"] for path in folder.glob("results/*/*/usage.json")]
    print(f"The default study: {jobs} jobs of {len(steps)} steps, {cpu:.0f} CPU s, {wall:.0f} s")
    print(
        f"  Snakemake, start-up and the warm process: {1 - sum(steps) / cpu:.0%} of that CPU time"
    )


def time_doing_nothing(folder):
    cpu, wall, _ = min(timed(folder) for _ in range(3))
    print(f"The same again, with nothing to do: {cpu:.1f} CPU s, {wall:.1f} s")
    return cpu


def time_planning(folder):
    study = study_values({}, [])
    for experiment in study["experiments"].values():
        experiment["seeds"] = MANY_SEEDS
    (folder / "many.yaml").write_text(yaml.safe_dump(study))
    cpu, wall, output = timed(folder, "many.yaml", "--dry-run", "--quiet", "rules")
    jobs = re.search(r"^total +(\d+)$", output, re.M)[1]
    print(f"A dry run with {MANY_SEEDS} seeds, {jobs} jobs: {cpu:.1f} CPU s, {wall:.1f} s")
    return cpu


def main():
    with tempfile.TemporaryDirectory() as run, tempfile.TemporaryDirectory() as empty:
        report_default_study(Path(run))
        nothing, planning = time_doing_nothing(Path(run)), time_planning(Path(empty))
    if nothing > MOST_FOR_NOTHING:
        sys.exit(f"Missed: finding nothing to do takes more than {MOST_FOR_NOTHING} s.")
    if planning > MOST_FOR_PLANNING:
        sys.exit(f"Missed: planning {MANY_SEEDS} seeds takes more than {MOST_FOR_PLANNING} s.")


if __name__ == "__main__":
    main()
