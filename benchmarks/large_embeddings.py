"""The embedders at their default settings on a million edges: time, memory and link AUC.

Run as `python -m benchmarks.large_embeddings`. It takes about 20 CPU minutes, so `make bench`
leaves it out. A tenth of Notre Dame's links is hidden. Each method runs in a process of its own,
whose peak memory includes the graph and the libraries; `gcn_stack` reads its members' vectors.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import mannwhitneyu
from threadpoolctl import threadpool_limits

import graphchorus
from benchmarks.measuring import peak_gb
from graphchorus.common.seeding import generator
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.embedders.concat import PAPER_MEMBERS
from graphchorus.methods.registry import Registry
from graphchorus.tasks.links.splits import RandomLinks

METHODS = (*PAPER_MEMBERS, "gcn_stack", "dpbcne")
SEED = 0
LARGEST_GB = 8


def measure(method, folder):
    graph = graphchorus.read_graph(builtin="notredame")
    view = RandomLinks(test=0.1, valid=0).split(graph, generator(SEED, "split"))["test"]
    spec = Registry().spec(method, LinkScorer, "method")
    head, embedder, inputs = spec.method, spec.inputs["embedding"].method, {}
    if embedder.needs():
        members = (np.load(folder / f"{name}.npy", mmap_mode="r") for name in PAPER_MEMBERS)
        inputs["concat"] = {"vectors": np.hstack(list(members))}

    started = time.process_time()
    with threadpool_limits(1):
        embedding = embedder.fit(view.visible, Context(generator(SEED, method), inputs))
    seconds, memory = time.process_time() - started, peak_gb()
    assert np.isfinite(embedding["vectors"]).all()
    np.save(folder / f"{method}.npy", embedding["vectors"])

    context = Context(generator(SEED, "head"), {"embedding": embedding})
    linked, unlinked = (
        head.score(view.visible, {}, pairs, context) for pairs in (view.positives, view.negatives)
    )
    return seconds, memory, mannwhitneyu(linked, unlinked).statistic / len(linked) / len(unlinked)


def main():
    print("| Notre Dame | CPU seconds | Peak GB | Link AUC |\n|---|--:|--:|--:|")
    too_large = []
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for method in METHODS:
            seconds, memory, auc = fresh.submit(measure, method, Path(folder)).result()
            print(f"| `{method}` | {seconds:.0f} | {memory:.2f} | {auc:.3f} |", flush=True)
            too_large += [method] * (memory > LARGEST_GB)
    if too_large:
        sys.exit(f"Over {LARGEST_GB} GB: {', '.join(too_large)}")


if __name__ == "__main__":
    main()
