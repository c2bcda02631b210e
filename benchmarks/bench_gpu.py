"""Every neural method on a GPU and on one CPU thread: `fit`, then `with_graph` and its answers.

Run as `python -m benchmarks.bench_gpu [graph ...] [--methods M ...] [--workers N]`. The CPU's fits
run beside the GPU's, on that many other cores.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import torch

import graphchorus as gc
from benchmarks.bench_new_nodes import problems
from graphchorus.methods.base import Classifier, LinkScorer
from graphchorus.methods.discovery import method_class, method_modules

NEURAL = [name for name in method_modules() if getattr(method_class(name), "gpu", False)]


def task_of(method):
    kind = method_class(method)
    return "nodes" if issubclass(kind, Classifier) or not kind.plays(LinkScorer) else "links"


def trial(name, method, device):
    """Wall seconds. A brief fit comes first, to start CUDA and load kernels."""
    graph, task = gc.read_graph(builtin=name), task_of(method)
    before, after, score = next(
        p[1:] for p in problems(graph, np.random.default_rng(0)) if p[0] == task
    )
    brief = {"epochs": 1} if "epochs" in method_class(method).model_fields else {}
    gc.fit(gc.read_graph(builtin="planted"), task, method, device=device, **brief)
    started = time.perf_counter()
    model = gc.fit(before, task, method, device=device)
    fitted = time.perf_counter()
    quality = 100 * score(model.with_graph(after))
    times = {"fit s": fitted - started, "with_graph s": time.perf_counter() - fitted}
    print(row := {"graph": name, "method": method, "device": device, **times, "score": quality})
    return row


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("graphs", nargs="*", default=["cora"])
    parser.add_argument("--methods", nargs="+", default=NEURAL)
    parser.add_argument("--workers", type=int, default=1)
    given = parser.parse_args()
    if not torch.cuda.is_available():
        print("Skipped: there is no GPU.")
        return
    cases = [(name, method) for name in given.graphs for method in given.methods]
    with ProcessPoolExecutor(given.workers, get_context("spawn")) as pool:
        on_cpu = [pool.submit(trial, *case, "cpu") for case in cases]
        rows = [trial(*case, "cuda") for case in cases] + [each.result() for each in on_cpu]
    print(torch.cuda.get_device_name())
    print(
        pd.DataFrame(rows).pivot(index=["graph", "method"], columns="device").round(2).to_string()
    )


if __name__ == "__main__":
    main()
