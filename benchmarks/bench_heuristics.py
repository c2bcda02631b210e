"""Link heuristics and candidates against NetworKit's, on the same pairs and one thread.

Run as `python -m benchmarks.bench_heuristics`. Each side starts from its own graph and its own form
of the pairs. For candidates, NetworKit scores every pair two steps apart and sorts them.
"""

import sys
import time
import timeit

import networkit as nk
import numpy as np
from networkit import linkprediction

import graphchorus
from graphchorus.methods.calling import Call
from graphchorus.methods.discovery import method_class
from graphchorus.methods.preparations.candidates import Candidates

PEERS = {
    "common_neighbours": linkprediction.CommonNeighborsIndex,
    "jaccard": linkprediction.JaccardIndex,
    "adamic_adar": linkprediction.AdamicAdarIndex,
    "resource_allocation": linkprediction.ResourceAllocationIndex,
}
GRAPHS, MOST_PAIRS, LEAST_SPEED_UP = ("power", "pubmed", "wiki_vote"), 500_000, 2


def timed(call):
    """Its result, and the median of five times, without garbage collection."""
    return call(), np.median(timeit.repeat(call, timer=time.process_time, number=1, repeat=5))


def compare(name):
    graph = graphchorus.read_graph(builtin=name).structure(features=None)
    peer, _ = nk.Graph(graph.n_nodes), graph.adjacency
    peer.addEdges(tuple(np.ascontiguousarray(graph.edges.T, np.uint64)))

    def ours(method, pairs):
        return Call(method_class(method)(), 0, graph, {}).score({}, pairs)["scores"]

    def our_list():
        pairs = Call(Candidates(), 0, graph, {}).fit()[0]["pairs"]
        return pairs, np.sort(ours("resource_allocation", pairs))[::-1]

    def their_list():
        near = linkprediction.MissingLinksFinder(peer).findAtDistance(2)
        return np.sort([s for _, s in PEERS["resource_allocation"](peer).runOn(near)])[::-1]

    ((pairs, best), seconds), (exact, theirs) = timed(our_list), timed(their_list)
    held = np.mean(best[:1000] >= exact[999] * (1 - 1e-6))
    yield f"candidates, with {held:.1%} of the exact top 1,000", seconds, theirs
    pairs = np.unique(pairs[:MOST_PAIRS], axis=0)
    listed, order = (
        list(map(tuple, pairs.tolist())),
        np.random.default_rng(0).permutation(len(pairs)),
    )
    for method, index in PEERS.items():
        scores, seconds = timed(lambda: ours(method, pairs[order]))  # noqa: B023
        expected, theirs = timed(lambda: index(peer).runOn(listed))  # noqa: B023
        np.testing.assert_allclose(scores, np.array([s for _, s in expected])[order], 1e-5)
        yield method, seconds, theirs


def main():
    nk.setNumberOfThreads(1)
    ratios = []
    for name in GRAPHS:
        for what, ours, theirs in compare(name):
            ratios.append(theirs / ours)
            print(
                f"{name}, {what}: {ours:.3f} s against {theirs:.3f}, {ratios[-1]:.1f}×", flush=True
            )
    if min(ratios) < LEAST_SPEED_UP:
        sys.exit(f"Missed: {LEAST_SPEED_UP} times NetworKit's speed.")


if __name__ == "__main__":
    main()
