"""FastRP against pycleora at equal dimensions and iterations, on one thread each.

Run as `python -m benchmarks.bench_fastrp [--seeds ...]`. Neither time includes building the graph.
Quality is measured as in `bench_embeddings`. The defaults were chosen on seeds from 100.
"""

import argparse
import sys
import time

import numpy as np
import pandas as pd
import pycleora

import graphchorus
from benchmarks.bench_embeddings import measure
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.embedders.fastrp import Fastrp

LEAST_SPEED_UP, REPEATS = 2, 3
ITERATIONS, DIMENSIONS = len(Fastrp().step_weights), Fastrp().dimensions


def matrix_of(graph):
    lines = (f"{u} {v}" for u, v in graph.edges.tolist())
    return pycleora.SparseMatrix.from_iterator(lines, "complex::reflexive::node", num_workers=1)


def propagated(matrix, whiten=False):
    """Without whitening, it runs wholly in its compiled core."""
    return pycleora.embed(matrix, DIMENSIONS, ITERATIONS, num_workers=1, whiten=whiten)


class Cleora(Embedder):
    whiten: bool = False

    def embed(self, graph, context):
        matrix, vectors = matrix_of(graph), np.zeros((graph.n_nodes, DIMENSIONS))
        vectors[np.array(matrix.entity_ids, int)] = propagated(matrix, self.whiten)
        return vectors


def seconds(name):
    graph = graphchorus.read_graph(builtin=name)
    matrix, context = matrix_of(graph), Context(np.random.default_rng(0))
    calls = {
        "fastrp": lambda: Fastrp().embed(graph, context),
        "pycleora": lambda: propagated(matrix),
    }
    found = {who: [] for who in calls}
    for _ in range(REPEATS + 1):
        for who, call in calls.items():
            started = time.process_time()
            call()
            found[who].append(time.process_time() - started)
    return {who: np.median(own[1:]) for who, own in found.items()}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seeds", nargs="+", type=int, default=range(3))
    seeds = parser.parse_args().seeds
    embedders = {"fastrp": Fastrp(), "pycleora": Cleora(), "whitened": Cleora(whiten=True)}
    for name in ("cora", "pubmed"):
        for who, embedder in embedders.items():
            _, f1, auc = np.mean([measure(name, embedder, seed) for seed in seeds], axis=0)
            print(f"{name}, {who}: macro F1 {f1:.3f}, link AUC {auc:.3f}", flush=True)
    times = pd.DataFrame({name: seconds(name) for name in ("pubmed", "blogcatalog", "notredame")}).T
    print((times := times.eval("ratio = pycleora / fastrp")).round(3))
    if times["ratio"].min() < LEAST_SPEED_UP:
        sys.exit(f"Missed: {LEAST_SPEED_UP} times pycleora's speed.")


if __name__ == "__main__":
    main()
