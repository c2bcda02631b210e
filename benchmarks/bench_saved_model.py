"""How fast a saved model of 100,000 edges answers, in Python and through the command."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import graphchorus as gc
from tests.graphs import hub_graph

MOST_MS, MOST_SECONDS = 20, 2


def seconds(call, *arguments, **options):
    started = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - started


def measure(path, ids):
    print(
        f"The file has {path.stat().st_size / 1e6:.0f} MB; loading: {seconds(gc.load, path):.2f} s."
    )
    model, asked = gc.load(path), np.random.default_rng(0).choice(ids, 300)
    first, *others = (1000 * seconds(model.links_for, node) for node in asked)
    usual, slow = np.percentile(others, [50, 95])
    print(f"links_for: {usual:.1f} ms, {slow:.1f} at the 95th percentile, {first:.0f} at first.")
    pairs = [(asked[0], node) for node in set(asked[1:]) - {asked[0]}]
    once, again = (seconds(model.score_pairs, pairs) for _ in range(2))
    print(f"score_pairs of {len(pairs)}: {once:.2f} s at first, then {again:.2f} s.")
    command, slowest = [sys.executable, "-m", "graphchorus", "predict", path], 0
    for options in ([], ["--for", asked[0]]):
        runs = [
            seconds(subprocess.run, command + options, capture_output=True, check=True)
            for _ in range(3)
        ]
        print(" ".join(["graphchorus predict", *options[:1]]) + f": {np.median(runs):.2f} s")
        slowest = max(slowest, np.median(runs))
    if usual > MOST_MS or slowest > MOST_SECONDS:
        sys.exit(f"Missed: {MOST_MS} ms for links_for, and {MOST_SECONDS} s for the command.")


def main(path):
    if not path.exists():
        edges = pd.DataFrame(hub_graph(27_000)[0].edges, columns=["source", "target"])
        graph = gc.read_graph("n" + edges.astype(str))
        took = seconds(lambda: gc.fit(graph, effort="quick").save(path))
        print(f"{graph}: fitted, backtested and saved in {took:.0f} s.")
    measure(path, gc.load(path).graph.ids)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1] if sys.argv[1:] else f"{folder}/links.model"))
