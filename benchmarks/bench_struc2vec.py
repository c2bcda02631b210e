"""struc2vec on the USA airports: its distances against plain Python, and its two kinds of walk.

Run as `python -m benchmarks.bench_struc2vec`. Plain Python warps a sample of the pairs, and
its time is scaled up by their share of the warping tables' cells. It is handed the rings, whereas
the kernel's time includes finding them.
"""

import sys
import time
import tracemalloc

import numpy as np

import graphchorus
from graphchorus.kernels.structural_distances import structural_distances
from graphchorus.methods.base import Context
from graphchorus.methods.embedders._layers import degree_order
from graphchorus.methods.embedders.struc2vec import Struc2vec
from tests.kernels.plain_struc2vec import plain_distances, rings

LAYERS = 6
SAMPLED_PAIRS = 200
LEAST_SPEED_UP = 100


def timed(work):
    """The result, and the least CPU seconds of three runs, since the first may compile."""
    seconds = []
    for _ in range(3):
        started = time.process_time()
        result = work()
        seconds.append(time.process_time() - started)
    return result, min(seconds)


def compare_distances(graph):
    """Print a table, and return the targets missed."""
    rng, a = np.random.default_rng(0), graph.adjacency
    order = degree_order(graph, rng)
    reach = int(np.ceil(np.log2(len(order))))
    found, seconds = timed(lambda: structural_distances(a.indptr, a.indices, order, reach, LAYERS))

    around = [rings(graph, node, LAYERS) for node in order]
    later, gaps = np.nonzero(np.isfinite(found[0]))
    earlier = later - 1 - gaps
    sample = rng.choice(len(later), SAMPLED_PAIRS, replace=False)
    expected, plain_seconds = timed(
        lambda: [plain_distances(around[later[k]], around[earlier[k]]) for k in sample]
    )
    lengths = np.array([[len(ring) for ring in node] for node in around])
    cells = (lengths[later] * lengths[earlier]).sum(axis=1)
    plain_seconds *= cells.sum() / cells[sample].sum()
    speed_up = plain_seconds / seconds

    print(f"| Distances of {len(later):,} pairs | CPU seconds | Speed-up |\n|---|---|---|")
    print(f"| plain Python, scaled from {SAMPLED_PAIRS} pairs | {plain_seconds:.1f} | |")
    print(f"| kernel | {seconds:.2f} | {speed_up:.0f}× |\n")
    missed = []
    if not np.allclose(found[:, later[sample], gaps[sample]].T, expected, rtol=1e-12, atol=0):
        missed.append("the kernel's distances differ from plain Python's")
    if speed_up < LEAST_SPEED_UP:
        missed.append(f"distances are {speed_up:.0f}× as fast, not {LEAST_SPEED_UP}×")
    return missed


def walk_costs(graph, method):
    """CPU seconds of the walks alone and of the whole fit; MB of the walk's graph and at peak."""
    rng = np.random.default_rng(0)
    _, fit_seconds = timed(lambda: method.embed(graph, Context(rng)))
    tracemalloc.start()
    walker = method.walker(graph, Context(rng))
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    starts = np.repeat(np.flatnonzero(graph.degrees), method.walks).astype(np.int32)
    seeds = rng.integers(2**64, size=len(starts), dtype=np.uint64)
    _, walk_seconds = timed(lambda: walker(starts, seeds, method.length))
    return walk_seconds, fit_seconds, held / 1e6, peak / 1e6


def main():
    graph = graphchorus.read_graph(builtin="usa_airports")
    missed = compare_distances(graph)
    print("| Walk | Walks, CPU s | Whole fit, CPU s | Walk's graph, MB | Peak to build it, MB |")
    print("|---|---|---|---|---|")
    for name, multilayer in (("aggregated", False), ("multilayer", True)):
        costs = walk_costs(graph, Struc2vec(multilayer=multilayer))
        print("| {} | {:.3f} | {:.2f} | {:.1f} | {:.1f} |".format(name, *costs))
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
