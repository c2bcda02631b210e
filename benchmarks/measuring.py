"""The CPU time and peak memory of one step of a recipe, apart from the steps that it stands on.

Memory is read from Linux's /proc, after glibc has returned what was freed.
"""

import ctypes
import hashlib
import resource
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from graphchorus.common.files import load_arrays, save_arrays


class Usage(NamedTuple):
    seconds: float
    mb: float
    """The call's arrays and all that it allocated, without the interpreter and its libraries."""


class SavingRunner(Runner):
    """Keeps results in the working folder, so that the next process need not compute them."""

    def run(self, spec):
        return self._saved(spec, self.graph.edges, lambda: Runner.run(self, spec))

    def score(self, spec, pairs):
        scored = self._saved(spec, pairs, lambda: {"s": Runner.score(self, spec, pairs)})
        return scored["s"]

    def _saved(self, spec, pairs, compute):
        featured = self.graph.features is not None
        subject = repr((spec, len(self.graph.edges), featured)).encode() + pairs.tobytes()
        if not (path := Path(f"{hashlib.sha256(subject).hexdigest()}.npz")).exists():
            save_arrays(path, compute())
        return load_arrays(path)


def measure(runner, spec, pairs, least_seconds):
    """What the recipe's own step takes to run, or to score the pairs if there are any.

    A short call is repeated for `least_seconds`, or twenty times, and its mean time counts.
    """
    name = "run" if pairs is None else "score"
    original, usages = getattr(type(spec.method), name), []

    def metered(step, graph, *others):
        if step is not spec.method:
            return original(step, graph, *others)
        given = [graph.to_arrays(), *others[-1].inputs.values()]
        given_mb = sum(np.asarray(a).nbytes for arrays in given for a in arrays.values()) / 2**20
        while sum(usage.seconds for usage in usages) <= least_seconds and len(usages) < 20:
            result = None
            before, started = resident_mb(), time.process_time()
            result = original(step, replace(graph), *others)  # The copy has cached nothing.
            usages.append(Usage(time.process_time() - started, given_mb + _mb("VmHWM") - before))
        return result

    with patch.object(type(spec.method), name, metered):
        if pairs is None:
            Runner.run(runner, spec)
            runner.run(spec)
        else:
            Runner.score(runner, spec, pairs)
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
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
