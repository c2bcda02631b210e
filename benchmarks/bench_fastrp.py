"""FastRP against pycleora at equal dimensions and iterations, on one thread each.

Run as `python -m benchmarks.bench_fastrp [--seeds ...]`. Neither time includes building the graph.
Quality is measured as in `bench_embeddings`. The defaults were chosen on seeds from 100.
Memory is the peak of a whole process that maps a stored graph, as a job does, and embeds it.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pycleora

import graphchorus
from benchmarks.bench_embeddings import measure
from graphchorus.graph.graph import Graph
from graphchorus.graph.store import save_structure
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.embedders.fastrp import Fastrp

LEAST_SPEED_UP, REPEATS = 2, 3
ITERATIONS, DIMENSIONS = len(Fastrp().step_weights), Fastrp().dimensions
NODES, EDGES, MOST_GB = 10**6, 10**7, 1.25
JOB = """
import sys, time, numpy, pathlib
from benchmarks.measuring import peak_gb
from graphchorus.graph.store import load_structure
from graphchorus.methods.base import Context
from graphchorus.methods.embedders.fastrp import Fastrp
Fastrp().fit(load_structure(pathlib.Path(sys.argv[1])), Context(numpy.random.default_rng(0)))
print(time.process_time(), peak_gb())
"""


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


def large_job():
    """CPU seconds and peak GB on random edges, in a process without this one's libraries."""
    pairs = np.random.default_rng(0).integers(NODES, size=(EDGES, 2))
    with TemporaryDirectory() as folder:
        save_structure(Graph.from_pairs(NODES, pairs), Path(folder))
        return map(float, subprocess.check_output([sys.executable, "-c", JOB, folder]).split())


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
    job_seconds, gb = large_job()
    print(f"{NODES:,} nodes and {EDGES:,} edges: {job_seconds:.1f} CPU seconds, {gb:.2f} GB")
    if times["ratio"].min() < LEAST_SPEED_UP or gb > MOST_GB:
        sys.exit(f"Missed: {LEAST_SPEED_UP} times pycleora's speed, and {MOST_GB} GB.")


if __name__ == "__main__":
    main()
