"""One DPBCNE fit on Facebook against our DeepWalk: time for each walk step, and peak memory.

Run as `python -m benchmarks.bench_dpbcne`. Both take the same walks over nodes. A step is one
position of a walk, over nodes or over edges, and its time includes walking. The memory is the peak
of this whole process, with the compiler if the kernels were not yet cached.
"""

import sys
import time

import graphchorus
from benchmarks.measuring import peak_gb
from tests.graphs import random_graph
from tests.methods.embedding import embed

WALKS = {"walks": 10, "length": 40, "window": 5}
EDGE_WALKS = 2
REPEATS = 2
LARGEST_RATIO = 3
LARGEST_GB = 2


def seconds_to_fit(graph, method, **settings):
    embed(random_graph(), method)  # Compile and import.
    started = time.process_time()
    embed(graph, method, **WALKS, **settings)
    return time.process_time() - started


def main():
    graph = graphchorus.read_graph(builtin="facebook")
    node_steps = WALKS["walks"] * WALKS["length"] * graph.n_nodes
    edge_steps = EDGE_WALKS * WALKS["length"] * len(graph.edges)
    steps = {"deepwalk": node_steps, "dpbcne": node_steps + edge_steps}
    settings = {"deepwalk": {}, "dpbcne": {"edge_walks": EDGE_WALKS}}
    # They take turns, so that they share any load.
    turns = [{m: seconds_to_fit(graph, m, **settings[m]) for m in steps} for _ in range(REPEATS)]
    seconds = {m: min(turn[m] for turn in turns) for m in steps}
    per_step = {m: seconds[m] / steps[m] for m in steps}
    ratios = {m: per_step[m] / per_step["deepwalk"] for m in steps}

    print(f"| Facebook, best of {REPEATS} | Walk steps | CPU seconds | µs a step | Ratio |")
    print("|---|--:|--:|--:|--:|")
    for m in steps:
        times = f"{seconds[m]:.1f} | {per_step[m] * 1e6:.2f} | {ratios[m]:.1f}×"
        print(f"| {m} | {steps[m]:,} | {times} |")
    print(f"\nPeak memory: {(memory := peak_gb()):.2f} GB")

    missed = []
    if (ratio := ratios["dpbcne"]) > LARGEST_RATIO:
        missed.append(
            f"dpbcne's step takes {ratio:.1f}× DeepWalk's; the limit is {LARGEST_RATIO}×."
        )
    if memory >= LARGEST_GB:
        missed.append(f"dpbcne took {memory:.1f} GB on Facebook; the limit is {LARGEST_GB} GB.")
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
