"""The wait for a first answer on a small graph, and what the workflow itself costs.

Run it on two idle cores, as `python -m benchmarks.bench_workflow [measurement ...]`.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks.synthetic import write_graph
from graphchorus.workflow.loading import study_values

MANY_SEEDS = 12
RUN = ("-m", "graphchorus", "run")
FIT = """
import time
import graphchorus as gc

graph = gc.read_graph("../edges.csv")
for _ in range(2):
    cpu, wall = time.process_time(), time.perf_counter()
    gc.fit(graph, task="links", effort="quick")
    print(time.process_time() - cpu, time.perf_counter() - wall)
"""


class Time(NamedTuple):
    what: str
    cpu: float
    wall: float
    target: float | None = None
    """For the wall seconds."""


def timed(folder, *arguments, **environment):
    """The CPU seconds of a Python process and its children, the wall seconds, and its output."""
    folder.mkdir(exist_ok=True)
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    output = subprocess.check_output(
        [sys.executable, *arguments], cwd=folder, env=os.environ | environment, text=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return cpu, time.perf_counter() - started, output


def study(folder, *arguments, **environment):
    return timed(folder, *RUN, *arguments, "--cores=2", **environment)[:2]


def edge_file(root):
    """The first run fills an empty cache with the kernels that the second finds."""
    cache = {"XDG_CACHE_HOME": str(root / "cache"), "NUMBA_CACHE_DIR": str(root / "cache")}
    yield Time("The first-ever `run edges.csv`", *study(root / "first", "../edges.csv", **cache))
    yield Time("`run edges.csv`", *study(root / "second", "../edges.csv", **cache), 10)


def fit(root):
    timed(root / "fit", "-c", FIT.replace("range(2)", "range(1)"))  # Compiles the kernels.
    first, second = (map(float, x.split()) for x in timed(root / "fit", "-c", FIT)[2].splitlines())
    yield Time("The first `fit` of a process, which loads the libraries", *first)
    yield Time("`fit` at quick effort", *second, 3)


def default_study(root):
    study(root / "compiling")
    seconds, jobs = study(root / "default"), [*root.glob("default/results/*/*/job.log")]
    yield Time(f"The default study, of {len(jobs)} jobs", *seconds, 45)
    again = min(study(root / "default") for _ in range(3))
    yield Time("The same again, with nothing to do", *again, 5)


def planning(root):
    values = study_values({}, [])
    for experiment in values["experiments"].values():
        experiment["seeds"] = MANY_SEEDS
    (root / "many.yaml").write_text(yaml.safe_dump(values))
    seconds = study(root / "planning", "../many.yaml", "--dry-run", "--quiet", "rules")
    yield Time(f"A dry run of it with {MANY_SEEDS} seeds", *seconds, 10)


def main():
    known = {each.__name__: each for each in (edge_file, fit, default_study, planning)}
    missed = []
    # An installed package has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as name:
        write_graph("plain", 10_000, Path(name))
        for measurement in sys.argv[1:] or known:
            for what, cpu, wall, target in known[measurement](Path(name)):
                aim = f" (target: {target} s)" if target else ""
                print(f"{what}: {wall:.1f} s{aim}, {cpu:.1f} CPU s", flush=True)
                missed += [what] * (wall > (target or wall))
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
