"""Reading long edge lists beside bare pyarrow, and a wide node table beside bare pandas.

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
import pyarrow.compute as pc
from pyarrow import csv, parquet

from benchmarks.measuring import peak_gb
from benchmarks.synthetic import write_graph
from graphchorus.io.reading.reader import read_files
from graphchorus.io.reading.source import FileSource

MAX_RATIO = 3
"""Of a wide node table, to pandas."""
MOST_GB = {"plain": 1.3, "timed": 1.8, "labelled": 1.8}
"""For ten million edges."""
MAX_GROWTH = 2
"""How much more an edge may cost in a file ten times as long."""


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
    pd.read_csv(path)


def read_by_arrow(path):
    """The least that a reader must do: parse, number the ids, and merge repeated pairs."""
    if path.suffix == ".parquet":
        table = parquet.read_table(path, use_threads=False)
    else:
        table = csv.read_csv(path, csv.ReadOptions(use_threads=False))
    if (nodes := path.with_name("nodes.csv")).exists():
        csv.read_csv(nodes, csv.ReadOptions(use_threads=False))
    ends = pa.chunked_array([*table[0].chunks, *table[1].chunks]).dictionary_encode()
    u, v = np.concatenate([chunk.indices for chunk in ends.chunks], dtype=np.int64).reshape(2, -1)
    pc.unique(np.minimum(u, v) << 32 | np.maximum(u, v))


def read_graph(path):
    nodes = path.with_name("nodes.csv")
    keys = {"nodes": nodes, "label": "segment"} if nodes.exists() else {}
    read_files(FileSource(edges=path, **keys))


def write_parquet(path):
    parquet.write_table(csv.read_csv(path.with_suffix(".csv")), path)


def compare_edge_lists(folder, n_edges):
    """Which targets are met."""
    print("| File | Edges | pyarrow, CPU s | graphchorus, CPU s | Peak memory, GB |")
    print("|---|--:|--:|--:|--:|")
    cases = [("plain", n_edges // 10, "csv"), ("plain", n_edges, "csv")]
    cases += [
        ("plain", n_edges, "parquet"),
        ("timed", n_edges, "csv"),
        ("labelled", n_edges, "csv"),
    ]
    targets, times = {}, []
    for kind, size, suffix in cases:
        path = folder / f"{kind}-{size}" / f"edges.{suffix}"
        if suffix == "csv":
            measure(write_graph, kind, size, path.parent)
        else:
            measure(write_parquet, path)
        (bare, _), (seconds, peak) = measure(read_by_arrow, path), measure(read_graph, path)
        title = f"{kind.capitalize()}, {'CSV' if suffix == 'csv' else 'Parquet'}"
        print(f"| {title} | {size:,} | {bare:.1f} | {seconds:.1f} | {peak:.1f} |", flush=True)
        times.append((bare, seconds))
        most = MOST_GB[kind] * max(size / 10**7, 1)
        targets[f"{title} in {most:.1f} GB"] = peak <= most
    (_, short), (bare, long) = times[:2]
    return targets | {
        "as fast as pyarrow": long <= bare,
        "linear time": long <= 10 * MAX_GROWTH * short,
    }


def cost(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start, peak_gb()


def measure(function, *arguments):
    """CPU seconds and peak gigabytes, in a process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(cost, function, *arguments).result()


def main(n_edges=10_000_000):
    with TemporaryDirectory() as folder:
        targets = compare_edge_lists(Path(folder), n_edges)
        wide_ratio = compare_wide_tables(Path(folder))
    targets[f"a wide node table within {MAX_RATIO}× of pandas"] = wide_ratio <= MAX_RATIO
    if missed := [target for target, met in targets.items() if not met]:
        sys.exit(f"Reading missed its target: {', '.join(missed)}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
