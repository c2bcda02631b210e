"""Hide a tenth of Yeast's links, run on the rest as a user would, and count those found."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

import graphchorus
from graphchorus.evaluation.lists import precision_at

TOP, SEEDS, FEWEST_FOUND, MOST_OVERSTATED = 100, 3, 75, 0.10


def trial(edges, seed, folder):
    hidden, known = np.split(np.random.default_rng(seed).permutation(edges), [len(edges) // 10])
    pd.DataFrame(known, columns=["source", "target"]).to_csv(folder / "yeast.csv", index=False)
    started = time.perf_counter()
    command = [sys.executable, "-m", "graphchorus", "run", "yeast.csv"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    seconds = time.perf_counter() - started

    truth, graph = nx.Graph(hidden.tolist()), nx.Graph(known.tolist())
    links = pd.read_csv(folder / "reports/yeast/yeast/predicted_links.csv")
    near = {(u, v) for z in graph for u in graph[z] for v in graph[z] if u < v}
    baseline = list(
        nx.resource_allocation_index(graph, [p for p in near if not graph.has_edge(*p)])
    )
    is_hidden = np.array([truth.has_edge(u, v) for u, v, _ in baseline])
    return {
        "found": sum(map(truth.has_edge, links["source"], links["target"])),
        "resource allocation": TOP * precision_at(TOP, is_hidden, np.array(baseline)[:, 2]),
        "backtest": TOP * links["backtest_precision"].iloc[TOP - 1],
        "wall seconds": seconds,
    }


def main():
    edges = graphchorus.read_graph(builtin="yeast").edges
    rows = []
    for seed in range(SEEDS):
        with tempfile.TemporaryDirectory() as folder:
            rows.append(trial(edges, seed, Path(folder)))
    table = pd.DataFrame(rows)
    print(
        f"Hidden links among the top {TOP}, by seed:\n\n{table.round(1)}\n\n{table.mean().round(1)}"
    )

    if table["found"].mean() < FEWEST_FOUND:
        sys.exit(f"Missed: the list holds under {FEWEST_FOUND} hidden links.")
    if (table["backtest"] - table["found"]).max() > TOP * MOST_OVERSTATED:
        sys.exit("Missed: backtest_precision overstates the share found by more than 0.10.")


if __name__ == "__main__":
    main()
