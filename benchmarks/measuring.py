"""The CPU time and peak memory of one method, apart from the methods that it stands on.

Memory is read from Linux's /proc, after glibc has returned what was freed.
"""

import ctypes
import os
import sys
import tempfile
import time
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphchorus.steps.given import given
from graphchorus.steps.running import peak_mb


class Usage(NamedTuple):
    seconds: float
    mb: float
    """The call's arrays and all that it allocated, without the interpreter and its libraries."""


def measure(fits, spec, pairs, least_seconds):
    """What the spec's own method takes to fit, or to score the pairs if there are any.

    A short call is repeated for `least_seconds`, or twenty times, and its mean time counts.
    """
    store, usages = fits.runner.store, []
    step = fits.view.fit(spec) if pairs is None else fits.view.scores(spec, given(pairs=pairs)).step
    fits.runner.run(*step.parents)
    graph, context = step.call(store).arguments()
    if pairs is None:
        call = partial(step.method.fit, context=context)
    else:
        model = store.load(step.model) if step.model else {}
        call = partial(step.method.score, model=model, pairs=pairs, context=context)
    inputs = [graph.to_arrays(), *context.inputs.values()]
    given_mb = sum(np.asarray(a).nbytes for arrays in inputs for a in arrays.values()) / 2**20
    while sum(usage.seconds for usage in usages) <= least_seconds and len(usages) < 20:
        # The copy is in memory, and has cached nothing.
        result, fresh = None, deepcopy(replace(graph))
        context.memory.clear()
        before, started = resident_mb(), time.process_time()
        result = call(fresh)
        usages.append(Usage(time.process_time() - started, given_mb + _mb("VmHWM") - before))
    if pairs is None:
        store.save(step, {step.result: result, step.notes: context.notes}, dict)
    return Usage(np.mean([usage.seconds for usage in usages]), usages[0].mb)


def resident_mb():
    """The memory now in use, from which the peak starts again."""
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    return _mb("VmRSS")


def _mb(field):
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def peak_gb():
    """The most that this whole process has held."""
    return peak_mb() * 2**20 / 1e9


class Run(NamedTuple):
    wall: float
    cpu: float
    gb: float
    """The most that its processes held at once. A page that several share counts once."""
    output: str

    @property
    def estimate(self):
        """What the planner expected, in its own words."""
        return "".join(line for line in self.output.splitlines() if line.startswith("In all"))


def run_command(command, folder):
    """A module of this Python, on as many threads as it likes."""
    import psutil

    free = {name: own for name, own in os.environ.items() if not name.endswith("_NUM_THREADS")}
    before, started, peak = os.times(), time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as log:
        options = {"cwd": folder, "env": free, "stdout": log, "stderr": log}
        with psutil.Popen([sys.executable, "-m", *command], **options) as run:
            while run.poll() is None:
                with suppress(psutil.Error):
                    processes = (run, *run.children(recursive=True))
                    peak = max(peak, sum(each.memory_full_info().pss for each in processes))
                time.sleep(min(0.02 + (time.perf_counter() - started) / 100, 0.5))
        log.seek(0)
        output = log.read()
    if run.returncode:
        sys.exit(output)
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return Run(time.perf_counter() - started, cpu, peak / 1e9, output)
