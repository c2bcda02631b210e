"""The default study on the three two-mode graphs with published splits, and a saved model's speed.

Run as `python -m benchmarks.bench_recommendations [graph ... | saved]`.
"""

import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import graphchorus
from benchmarks.measuring import peak_gb

TARGETS = {
    "amazon_electronics": (0.145, 0.087),
    "gowalla": (0.2, 0.162),
    "amazon_cds": (0.188, 0.123),
}
BY_DEGREE = {
    "amazon_electronics": (0.089, 0.0489),
    "gowalla": (0.0416, 0.0317),
    "amazon_cds": (0.0122, 0.0072),
}
"""What ranking by degree gets under the published protocol, computed without this package."""
METRICS, MOST_SECONDS, MOST_GB = ["recall@20", "ndcg@20"], 240, 3


def compare(name):
    """What was missed."""
    results = graphchorus.evaluate(graphchorus.read_graph(builtin=name), seeds=1)
    scores = results.ranking.set_index(["method", "metric"])[["mean", "low", "high"]]
    seconds = results.costs.set_index("method")["cpu_seconds"]
    leads = results.comparisons
    leads = leads[
        leads[["method", "other"]].eq("chorus").any(axis=1) & leads["metric"].isin(METRICS)
    ]
    print(f"\n{name}\n{scores.unstack(sort=False).round(4).to_string()}")
    print(
        leads[["metric", "method", "other", "difference", "low", "high"]]
        .round(4)
        .to_string(index=False)
    )
    print(results.weights[["member", "weight"]].round(3).to_string(index=False))
    print(f"CPU seconds: {seconds.round(1).to_dict()}; the whole process held {peak_gb():.1f} GB")
    chorus, by_degree = (scores["mean"][method][METRICS] for method in ("chorus", "popularity"))
    return {
        "accuracy": (chorus.to_numpy() < TARGETS[name]).any(),
        "the figures of ranking by degree": not np.allclose(by_degree, BY_DEGREE[name], atol=1e-3),
        "time": seconds["chorus"] > MOST_SECONDS,
        "memory": peak_gb() > MOST_GB,
    }


def ask_a_saved_model():
    whole = graphchorus.read_graph(builtin="gowalla")
    known, users = whole.without(whole.public_links[:, 2:]), np.flatnonzero(~whole.sides)
    graph = replace(whole, edges=known.edges, weights=known.weights, public_links=None)
    with tempfile.TemporaryDirectory() as folder:
        graphchorus.fit(graph).save(path := Path(folder, "gowalla.model"))
        started = time.process_time()
        table = (model := graphchorus.load(path)).links_for(users, top=20)
        seconds = {"every user": time.process_time() - started}
        started = time.process_time()
        for user in users[:50]:
            model.links_for(user, top=20)
        seconds["one user"] = (time.process_time() - started) / 50
        started = time.perf_counter()
        command = [sys.executable, "-m", "graphchorus", "predict", path, "--for", "7"]
        subprocess.run(command, check=True, capture_output=True)
        seconds["the command"] = time.perf_counter() - started
        print(f"\nA model of {path.stat().st_size / 1e6:.0f} MB, in seconds: {seconds}")
    pairs = table[["source", "target"]].to_numpy(int) + np.array([0, len(users)])
    table = table[["hit_chance"]].assign(test_link=whole.has_edges(pairs))
    print(table.groupby(pd.qcut(table["hit_chance"], 5)).mean().round(4).to_string(index=False))
    return {what: seconds[what] > most for what, most in zip(seconds, (20, 0.02, 2), strict=True)}


def main(names):
    if len(names) != 1:
        # Each has a process of its own, whose peak memory is then its own.
        runs = [
            [sys.executable, "-m", __spec__.name, name] for name in names or [*TARGETS, "saved"]
        ]
        sys.exit(max([subprocess.run(run).returncode for run in runs]))
    missed = ask_a_saved_model() if names == ["saved"] else compare(*names)
    if any(missed.values()):
        sys.exit(f"Missed: {', '.join(what for what in missed if missed[what])}")


if __name__ == "__main__":
    main(sys.argv[1:])
