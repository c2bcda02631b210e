"""node2vec on a million nodes against ensmallen, side by side at equal settings on one thread.

Run as `python -m benchmarks.bench_large_embeddings [--nodes N] [--seed S]`. The graph is that of
`bench_growth`, with a tenth of its links hidden. Times include the walks, but not building either
side's graph. Training is short so that the peer ends within minutes, and the rate high to match: on
seed 100 and 105,000 nodes, the peer did better at 0.1 than at 0.05.
"""

import argparse
import sys
import time

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.ensmallen_peer import EnsmallenNode2vec, peer_graph
from graphchorus.common.seeding import generator
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.embedders._skipgram import LEAST_SHARDED
from graphchorus.methods.embedders.node2vec import Node2vec
from graphchorus.methods.registry import Registry
from graphchorus.tasks.links.splits import RandomLinks
from tests.graphs import hub_graph

SETTINGS = {"walks": 1, "length": 20, "window": 10, "rate": 0.1}
LEAST_SPEED_UP = 4


def measure(embedder, view, seed):
    """CPU seconds and link AUC."""
    started = time.process_time()
    embedding = embedder.fit(view.visible, Context(generator(seed, "embed")))
    seconds = time.process_time() - started
    head = Registry().spec("node2vec", LinkScorer, "method").method
    pairs = np.concatenate([view.positives, view.negatives])
    context = Context(generator(seed, "head"), {"embedding": embedding})
    scores = head.score(view.visible, {}, pairs, context)
    return seconds, roc_auc_score(np.arange(len(pairs)) < len(view.positives), scores)


def hidden_tenth(n_nodes, seed):
    graph, _ = hub_graph(n_nodes, seed=seed)
    return RandomLinks(test=0.1, valid=0).split(graph, generator(seed, "split"))["test"]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--nodes", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    options, ours = parser.parse_args(), Node2vec(**SETTINGS)
    compiling = Node2vec(walks=1, length=2)
    measure(compiling, hidden_tenth(LEAST_SHARDED * 11 // 10, 0), 0)
    view = hidden_tenth(options.nodes, options.seed)
    peer_graph(view.visible)
    print(f"{options.nodes:,} nodes, {view.visible.adjacency.nnz // 2:,} edges, {SETTINGS}\n")
    print("| | CPU seconds | Link AUC |\n|---|--:|--:|")
    results = []
    for name, embedder in {"graphchorus": ours, "ensmallen": EnsmallenNode2vec(**SETTINGS)}.items():
        results.append(measure(embedder, view, options.seed))
        print("| {} | {:.1f} | {:.3f} |".format(name, *results[-1]), flush=True)
    (seconds, auc), (peer_seconds, peer_auc) = results
    print(f"\n{peer_seconds / seconds:.1f} times ensmallen's speed")
    if peer_seconds < LEAST_SPEED_UP * seconds or auc < peer_auc:
        sys.exit(f"Missed: {LEAST_SPEED_UP} times ensmallen's speed, with link AUC no lower.")


if __name__ == "__main__":
    main()
