"""A step that reports on its process. Jobs import this file, so it imports little."""

import os
import sys
import time
from importlib import import_module

from graphchorus.steps.step import Output, Step

RUNS = []


class Probe(Step):
    found = Output("probe.json")

    sleep: int = 0
    fail: bool = False
    module: str = "sys"

    def run(self, inputs):
        RUNS.append(self)
        print("started", flush=True)
        time.sleep(self.sleep)
        if self.fail:
            raise AssertionError("as asked")
        names = ("COLOUR", "NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS")
        found = {"runs": len(RUNS), "warm": self.module in sys.modules}
        import_module(self.module)
        return {self.found: found | {name: os.environ.get(name) for name in names}}
