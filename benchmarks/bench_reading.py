"""Reading a long edge list and a wide node table, against a bare pandas read.

Run with `python -m benchmarks.bench_reading [edges]`.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from benchmarks.measuring import peak_gb
from graphchorus.io.reading.reader import read_files
from graphchorus.io.reading.source import FileSource

MAX_RATIO, MAX_GIGABYTES = 3, 4
MAX_GROWTH = 2
"""How much more an edge may cost in a file ten times as long."""


def write_edges(path, n_edges):
    """Random weighted edges with text ids, ten for each node."""
    rng = np.random.default_rng(0)
    ids = pa.array([f"user{k}" for k in range(n_edges // 10)])
    source, target = (ids.take(rng.integers(len(ids), size=n_edges)) for _ in range(2))
    weight = rng.integers(1, 1000, n_edges) / 10
    table = pa.table({"source": source, "target": target, "weight": weight})
    csv.write_csv(table, path, csv.WriteOptions(quoting_style="none"))


def write_nodes(path, kind, n_columns=6000, n_nodes=1000):
    """A labelled node table, and beside it the edges of a ring."""
    rng, shape = np.random.default_rng(0), (n_nodes, n_columns)
    ids = pd.Index([f"user{k}" for k in range(n_nodes)], name="id")
    values = rng.normal(size=shape).round(4) if kind == "decimals" else rng.binomial(1, 0.02, shape)
    table = pd.DataFrame(values, ids).add_prefix("x").assign(label=rng.choice([*"abc"], n_nodes))
    table.to_csv(path)
    edges = pd.DataFrame({"source": ids, "target": np.roll(ids, 1)})
    edges.to_csv(path.with_name("ring.csv"), index=False)


def read_described_graph(path):
    read_files(FileSource(edges=path.with_name("ring.csv"), nodes=path, label="label"))


def compare_wide_tables(folder):
    """The larger of the ratios."""
    print("\n| Node table, 1,000 × 6,000 | pandas, CPU s | graphchorus, CPU s | Ratio |")
    print("|---|--:|--:|--:|")
    path, ratios = folder / "nodes.csv", []
    for kind in ("decimals", "zeros and ones"):
        write_nodes(path, kind)
        bare, seconds = (
            min(measure(read, path)[0] for _ in range(3))
            for read in (read_bare, read_described_graph)
        )
        ratios.append(seconds / bare)
        print(f"| {kind.capitalize()} | {bare:.2f} | {seconds:.2f} | {ratios[-1]:.1f} |")
    return max(ratios)


def read_bare(path):
    pd.read_csv(path, dtype={"source": str, "target": str})


def read_graph(path):
    read_files(FileSource(edges=path))


def cost(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start, peak_gb()


def measure(function, *arguments):
    """CPU seconds and peak gigabytes, in a process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(cost, function, *arguments).result()


def main(n_edges=10_000_000):
    print("| Edges | pandas, CPU s | graphchorus, CPU s | Ratio | Peak memory, GB |")
    print("|--:|--:|--:|--:|--:|")
    per_edge = []
    with TemporaryDirectory() as folder:
        path = Path(folder) / "edges.csv"
        for size in (n_edges // 10, n_edges):
            measure(write_edges, path, size)
            (bare, _), (seconds, peak) = measure(read_bare, path), measure(read_graph, path)
            per_edge.append(seconds / size)
            print(f"| {size:,} | {bare:.1f} | {seconds:.1f} | {seconds / bare:.1f} | {peak:.1f} |")
        wide_ratio = compare_wide_tables(Path(folder))
    targets = {
        f"a wide node table within {MAX_RATIO}× of pandas": wide_ratio <= MAX_RATIO,
        f"within {MAX_RATIO}× of pandas": seconds <= MAX_RATIO * bare,
        f"under {MAX_GIGABYTES} GB": peak < MAX_GIGABYTES,
        "linear time": per_edge[1] <= MAX_GROWTH * per_edge[0],
    }
    if missed := [target for target, met in targets.items() if not met]:
        sys.exit(f"Reading missed its target: {', '.join(missed)}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
